package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Serializes batches, for rows that are spilled to disk or sent to another machine. A
 * <em>segment</em> is one serialized {@link Batch}. It can be read into a batch of any later schema
 * that only adds fields.
 *
 * <p>A segment holds the number of rows, and then each field that has values. A field is written as
 * these parts, in order:
 *
 * <ol>
 *   <li>its id;
 *   <li>its count of values, negated if positions follow;
 *   <li>each value's position within the parent field, only if those positions have gaps;
 *   <li>its values, or for a list or map, the index at which each value's entries start;
 *   <li>its child fields.
 * </ol>
 */
public final class Segments {
  static final int END = -1;

  /**
   * The key under which a field gets its id. Two fields with the same path and type are serialized
   * in the same way, so they share an id.
   */
  private record Field(List<PathStep> path, Form form, @Nullable LeafType type) {
    static Field of(Node node) {
      return new Field(node.path(), node.form(), node.form().isLeaf() ? node.type() : null);
    }
  }

  private final Map<Field, Integer> ids = new HashMap<>();

  /**
   * Returns an instance whose field ids depend only on the schema, so that two machines agree on
   * them.
   */
  public static Segments of(Node schema) {
    Segments segments = new Segments();
    schema.withDescendants().forEach(segments::idOf);
    return segments;
  }

  /**
   * Appends a batch as one segment. Any thread may call this. Never pass the same batch to two
   * instances of this class: each instance assigns its own field ids, and the batch caches them.
   */
  public void write(Batch batch, ByteSink out) {
    out.writeInt32(batch.rows());
    writeBelow(batch.root(), out);
  }

  /**
   * Returns a factory of readers that copy segments into batches with the given schema. Returns
   * empty if a field that was written is missing from the schema, or has another type there.
   */
  public synchronized Optional<BiFunction<byte[], Batch, SegmentReader>> readers(Node schema) {
    Node[] byId = new Node[ids.size()];
    int found = 0;
    for (Node node : schema.withDescendants()) {
      Integer id = ids.get(Field.of(node));
      if (id != null) {
        byId[id] = node;
        found++;
      }
    }
    return found == byId.length
        ? Optional.of((bytes, batch) -> new SegmentReader(byId, bytes, batch))
        : Optional.empty();
  }

  private synchronized int idOf(Node node) {
    return ids.computeIfAbsent(Field.of(node), absent -> ids.size());
  }

  private void writeBelow(FieldBuffer parent, ByteSink out) {
    for (FieldBuffer field : parent.children) {
      if (field.count > 0) {
        write(field, out);
      }
    }
    out.writeInt32(END);
  }

  private void write(FieldBuffer field, ByteSink out) {
    if (field.segmentId < 0) {
      field.segmentId = idOf(field.node);
    }
    out.writeInt32(field.segmentId);
    out.writeInt32(field.places.size() > 0 ? -field.count : field.count);
    write(field.places, out);
    if (field.form.isLeaf()) {
      out.writeInt32(field.values.size());
      out.writePadded(field.values.array(), 0, field.values.size());
    } else if (field.form == Form.STRUCT) {
      writeBelow(field, out);
    } else {
      write(field.starts, out);
      out.writeInt32(field.entries().count);
      writeBelow(field.entries(), out);
    }
  }

  private static void write(Ints ints, ByteSink out) {
    for (int i = 0; i < ints.size(); i++) {
      out.writeInt32(ints.array()[i]);
    }
  }
}
