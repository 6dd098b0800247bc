package dev.joist.converter.column;

import org.jspecify.annotations.Nullable;

/**
 * A group of records, held in memory as columns. The batch's schema is the one that had been
 * inferred when the records were read. Each field has a {@link FieldBuffer}.
 */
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
   * Returns the buffer with a column's values. The column may belong to a schema that was inferred
   * after this batch was filled. If the field's type has changed since then, returns null, and the
   * caller must read the values again from the input.
   */
  public @Nullable FieldBuffer valuesOf(Column column) {
    FieldBuffer buffer = root;
    for (PathStep level : column.path()) {
      if (buffer.count() > 0 && !buffer.node.admits(level)) {
        return null;
      }
      buffer = buffer.count() == 0 ? null : buffer.child(level);
      if (buffer == null) {
        return NO_VALUES;
      }
    }
    boolean hasTheType = buffer.form.isLeaf() && buffer.node.type().equals(column.type());
    return buffer.count() == 0 || hasTheType ? buffer : null;
  }

  /** Empties the batch, and keeps its memory for the next rows. */
  public void clear() {
    root.clear();
  }

  /** Returns roughly how many bytes of memory the batch holds. */
  public long memory() {
    return root.memory();
  }

  FieldBuffer root() {
    return root;
  }
}
