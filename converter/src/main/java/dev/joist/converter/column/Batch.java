package dev.joist.converter.column;

import org.jspecify.annotations.Nullable;

/** Some records as columns, under the schema that was known when they were read. */
public final class Batch {
  private static final FieldBuffer NO_VALUES = FieldBuffer.skipped();

  private final FieldBuffer root;

  public Batch(Node schema) {
    root = FieldBuffer.ofRecords(schema);
  }

  public Node schema() {
    return root.node;
  }

  public int rows() {
    return root.count();
  }

  /**
   * Returns the values of a column, which may be of a later schema than the batch's. Returns null
   * if the batch holds them in another form, so that they must be read again.
   */
  public @Nullable FieldBuffer valuesOf(Column column) {
    FieldBuffer buffer = root;
    for (Level level : column.path()) {
      if (buffer.count() > 0 && !buffer.node.admits(level)) {
        return null;
      }
      buffer = buffer.count() == 0 ? null : buffer.child(level);
      if (buffer == null) {
        return NO_VALUES;
      }
    }
    return buffer.count() == 0 || buffer.node.type().equals(column.type()) ? buffer : null;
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
