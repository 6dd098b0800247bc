package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Batches as bytes, for rows that wait on disk or travel between machines. A <em>segment</em> is
 * one batch, and can be read into a batch of any later schema that only adds to its own.
 *
 * <p>It is the number of rows, and then each field that has values: its id, its count, its places
 * if any was passed over, its values or the starts of its lists, and the fields below it.
 */
public final class Segments {
  static final int END = -1;

  /** All that a field's bytes depend on. */
  private record Field(List<Level> path, String type) {
    static Field of(Node node) {
      return new Field(node.path(), node.type().label());
    }
  }

  private final Map<Field, Integer> ids = new HashMap<>();

  /** Returns a form whose ids follow from a schema alone, so that two machines agree on them. */
  public static Segments of(Node schema) {
    Segments segments = new Segments();
    schema.withDescendants().forEach(segments::idOf);
    return segments;
  }

  /** Appends a batch. Any thread may call this, with a batch that no other form has written. */
  public void write(Batch batch, ByteSink out) {
    out.writeInt32(batch.rows());
    writeBelow(batch.root(), out);
  }

  /** Returns how to read under a schema; empty if a field had values that it has no place for. */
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
