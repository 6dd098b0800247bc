package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one {@link Node} in one batch. Null and absent values take no room and no time, so
 * wide, sparse records are cheap, and a field that is first seen later needs nothing filled in.
 *
 * <p>A <em>place</em> is somewhere the field could have a value: each value of the struct above it,
 * or each entry of the lists or maps above it.
 */
public final class FieldBuffer {

  private static final Node NOWHERE = Node.of(new Type.Struct(List.of()));

  final Node node;
  final Form form;
  final ByteSink values = new ByteSink();

  /** For each list or map, the place of its first entry. */
  final Ints starts = new Ints();

  /** The place of each value. Empty as long as no place was passed over. */
  final Ints places = new Ints();

  /** Where the key of each of its places goes, if it holds a map's values. */
  final @Nullable FieldBuffer keys;

  /** Those below it that have had a value in any use of the batch. */
  final List<FieldBuffer> children = new ArrayList<>();

  /** What {@link Segments} calls it, once that is known. */
  int segmentId = -1;

  int count;

  private final FieldBuffer parent;
  private final boolean isEntry;
  private final Map<String, FieldBuffer> byName = new HashMap<>();
  private FieldBuffer entries = this;

  private FieldBuffer(
      Node node, Form form, @Nullable FieldBuffer parent, @Nullable FieldBuffer keys) {
    this.node = node;
    this.form = form;
    this.parent = parent == null ? this : parent;
    this.keys = keys;
    isEntry = parent != null && parent.form == Form.ENTRIES;
  }

  static FieldBuffer ofRecords(Node root) {
    return new FieldBuffer(root, Form.STRUCT, null, null);
  }

  /** Returns one for fields that have no value, or that the schema leaves out. */
  static FieldBuffer skipped() {
    return new FieldBuffer(
        NOWHERE, Form.SKIPPED, new FieldBuffer(NOWHERE, Form.ENTRIES, null, null), null);
  }

  /** Returns how many values it has. */
  public int count() {
    return count;
  }

  /** Returns a leaf's values, one after another, as {@link Physical} describes them. */
  public ByteSink values() {
    return values;
  }

  /** Moves on to the place of the next token, null or not, and returns it. */
  int nextPlace() {
    return isEntry ? parent.count++ : parent.count - 1;
  }

  /** Returns the buffer whose values are the entries of its lists or maps. */
  FieldBuffer entries() {
    return entries;
  }

  /** Counts a value at a place. */
  void fill(int place) {
    if (place != count) {
      notePlace(place);
    }
    count++;
  }

  /** Returns the buffer of one of its node's children, making it if there is none. */
  FieldBuffer growingChild(Node child) {
    FieldBuffer buffer = byName.get(child.level().name());
    if (buffer == null) {
      boolean mapValue = form == Form.ENTRIES && child != node.children().get(0);
      buffer =
          new FieldBuffer(
              child, child.form(), this, mapValue ? growingChild(node.children().get(0)) : null);
      if (buffer.form == Form.LIST || buffer.form == Form.MAP) {
        buffer.entries = buffer.growingChild(child.children().get(0));
      }
      byName.put(child.level().name(), buffer);
      children.add(buffer);
    }
    return buffer;
  }

  /** Returns the buffer that an admitted step leads to, or null if nothing was ever there. */
  @Nullable FieldBuffer child(Level level) {
    return byName.get(level.name());
  }

  /** Empties it and all below it, keeping the memory. */
  void clear() {
    if (count > 0) {
      count = 0;
      values.resize(0);
      starts.resize(0);
      places.resize(0);
      children.forEach(FieldBuffer::clear);
    }
  }

  /** Returns roughly how much memory it and all below it hold. */
  long memory() {
    long bytes =
        values.array().length
            + (long) Integer.BYTES * (starts.array().length + places.array().length);
    for (FieldBuffer buffer : children) {
      bytes += buffer.memory();
    }
    return bytes;
  }

  private void notePlace(int place) {
    while (places.size() < count) {
      places.add(places.size());
    }
    places.add(place);
  }
}
