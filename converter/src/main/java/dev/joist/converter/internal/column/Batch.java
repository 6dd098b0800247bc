package dev.joist.converter.internal.column;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one chunk as columns, under the type that was known when it was read. */
public final class Batch {
  private static final FieldBuffer NO_VALUES =
      new FieldBuffer(Type.Scalar.JSON, FieldBuffer.Form.SKIPPED, null, null);

  private final FieldBuffer root;

  public Batch(Type.Struct type) {
    root = new FieldBuffer(type, FieldBuffer.Form.STRUCT, null, null);
  }

  public Type type() {
    return root.type;
  }

  public int rows() {
    return root.count();
  }

  /** Adds records, all of which its type must fit. Keys that the type lacks are left out. */
  public void add(Tape tape, List<Records> runs) {
    Shredder shredder = new Shredder(tape, root);
    for (Records records : runs) {
      for (int record = 0; record < records.count(); record++) {
        shredder.addRecord(records.token(record));
      }
    }
  }

  /**
   * Returns the values of a column, which may be of a later type than the batch's. Returns null if
   * the batch holds them in another form, so that they must be read again.
   */
  public @Nullable FieldBuffer valuesOf(Column column) {
    FieldBuffer buffer = root;
    for (FieldPath.Step step : column.path().steps()) {
      if (buffer.count() > 0 && !buffer.admits(step)) {
        return null;
      }
      buffer = buffer.count() == 0 ? null : buffer.child(step);
      if (buffer == null) {
        return NO_VALUES;
      }
    }
    if (column.mapKey()) {
      return buffer.keys;
    }
    return buffer.count() == 0 || buffer.type.equals(column.type()) ? buffer : null;
  }

  /** Empties it, keeping its memory for the next chunk. */
  public void clear() {
    root.clear();
  }

  /** Returns roughly how much memory it holds. */
  public long memory() {
    return root.memory();
  }

  FieldBuffer root() {
    return root;
  }
}
