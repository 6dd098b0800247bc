package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field (a {@link Node} of the schema) in one {@link Batch} of records. Null and
 * absent values take no memory and no time. So wide, sparse records are cheap, and a field that
 * first appears late needs no nulls filled in.
 *
 * <p>To tell where the nulls are, the buffer records the <em>place</em> of each value: the index of
 * the parent struct value, or of the list or map entry, to which the value belongs. For example, if
 * only the first and third of three records have a field, its values are at places 0 and 2.
 */
public final class FieldBuffer {

  /** About how many bytes the objects of an empty buffer take. */
  private static final int OVERHEAD = 256;

  /** A leaf starts with an eighth more room than it is expected to need. */
  private static final int SPARE_ROOM_DIVISOR = 8;

  private static final Node NOWHERE = Node.of(new Type.Struct(List.of()));

  final Node node;
  final Form form;
  final ByteSink values;

  /** For each list or map value, the index of its first entry in {@link #entries()}. */
  final Ints starts = new Ints();

  /**
   * For each value, its position among the parent's values or entries. To save memory, the list
   * stays empty as long as there are no gaps, that is, while value {@code i} is at position {@code
   * i}.
   */
  final Ints places = new Ints();

  /** If this buffer holds a map's values, the buffer for that map's keys; otherwise null. */
  final @Nullable FieldBuffer keys;

  /**
   * The child buffers created so far. They are kept when the batch is cleared, so some may be
   * empty.
   */
  final List<FieldBuffer> children = new ArrayList<>();

  /**
   * The number that marks this field's values when {@link Segments} turns rows into bytes, to spill
   * or shuffle them. It is -1 until the field is first written that way.
   */
  int segmentId = -1;

  int count;

  private final FieldBuffer parent;
  private final boolean isEntry;
  private final Map<String, FieldBuffer> byName = new HashMap<>();
  private FieldBuffer entries = this;

  /**
   * The memory of a discarded batch, which the buffers of this one take over as they are created.
   */
  private final Queue<ByteSink> spareValues;

  /** See {@link Batch.Sizes}. */
  private Map<Node, Integer> expectedBytes;

  private FieldBuffer(
      Node node, Form form, @Nullable FieldBuffer parent, @Nullable FieldBuffer keys) {
    expectedBytes = parent == null ? Map.of() : parent.expectedBytes;
    spareValues = parent == null ? new ArrayDeque<>(0) : parent.spareValues;
    values = form.isLeaf() && !spareValues.isEmpty() ? spareValues.remove() : new ByteSink();
    int expected = expectedBytes.getOrDefault(node, 0);
    values.reserve(expected + expected / SPARE_ROOM_DIVISOR);
    this.node = node;
    this.form = form;
    this.parent = parent == null ? this : parent;
    this.keys = keys;
    isEntry = parent != null && parent.form == Form.ENTRIES;
  }

  static FieldBuffer ofRecords(Node root, Map<Node, Integer> expectedBytes) {
    FieldBuffer records = new FieldBuffer(root, Form.STRUCT, null, null);
    records.expectedBytes = expectedBytes;
    return records;
  }

  /**
   * Returns an empty buffer that stands in for a field that has no values, or that the schema
   * leaves out.
   */
  static FieldBuffer skipped() {
    return new FieldBuffer(
        NOWHERE, Form.SKIPPED, new FieldBuffer(NOWHERE, Form.ENTRIES, null, null), null);
  }

  /** Returns how many non-null values the buffer has. */
  public int count() {
    return count;
  }

  /**
   * Returns the values of a leaf field, one after another, in the byte layout that {@link Physical}
   * describes.
   */
  public ByteSink values() {
    return values;
  }

  /**
   * Returns the position within the parent field of the JSON value that is about to be added. Call
   * this once for each value, including nulls: for a list element or a map value, the call also
   * increments the parent's count of entries.
   */
  int nextPlace() {
    return isEntry ? parent.count++ : parent.count - 1;
  }

  /**
   * For a list or map field, returns the buffer of its repeated group, which counts the entries.
   */
  FieldBuffer entries() {
    return entries;
  }

  /**
   * Records that this field has a non-null value at {@code place}, a position within the parent
   * field.
   */
  void fill(int place) {
    if (place != count) {
      notePlace(place);
    }
    count++;
  }

  /** Returns the buffer of a child of this buffer's node, and creates it on first use. */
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

  /**
   * Returns the buffer of the child field that {@code level} names, or null if that child has never
   * been created.
   */
  @Nullable FieldBuffer child(PathStep level) {
    return byName.get(level.name());
  }

  /** Takes over the memory of the leaves in a buffer that is no longer used. */
  void inherit(FieldBuffer discarded) {
    if (discarded.form.isLeaf()) {
      discarded.values.resize(0);
      spareValues.add(discarded.values);
    }
    discarded.children.forEach(this::inherit);
  }

  /** Empties this buffer and its descendants, and keeps their memory. */
  void clear() {
    if (count > 0) {
      count = 0;
      values.resize(0);
      starts.resize(0);
      places.resize(0);
      children.forEach(FieldBuffer::clear);
    }
  }

  /** Returns roughly how many bytes this buffer and its descendants hold. */
  long memory() {
    long bytes =
        values.array().length
            + (long) Integer.BYTES * (starts.array().length + places.array().length);
    for (FieldBuffer buffer : children) {
      bytes += buffer.memory();
    }
    return bytes;
  }

  /** Like {@link #memory}, but leaves out the room that is kept for more values. */
  long size() {
    long bytes = OVERHEAD + values.size() + (long) Integer.BYTES * (starts.size() + places.size());
    for (FieldBuffer buffer : children) {
      bytes += buffer.size();
    }
    return bytes;
  }

  /** Notes how many bytes of values this buffer and each of its descendants has. */
  void addSizesTo(Map<Node, Integer> byLeaf) {
    if (values.size() > 0) {
      byLeaf.put(node, values.size());
    }
    children.forEach(child -> child.addSizesTo(byLeaf));
  }

  private void notePlace(int place) {
    while (places.size() < count) {
      places.add(places.size());
    }
    places.add(place);
  }
}
