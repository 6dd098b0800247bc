package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A group of records, held in memory as columns. The batch's schema is the one that had been
 * inferred when the records were read. Each field has a {@link FieldBuffer}.
 */
public final class Batch {
  private static final FieldBuffer NO_VALUES = FieldBuffer.skipped();

  private FieldBuffer root;

  /** How many bytes of values each leaf of a batch had. */
  public record Sizes(Map<Node, Integer> byLeaf) {
    public static final Sizes NONE = new Sizes(Map.of());
  }

  public Batch(Node schema) {
    this(schema, Sizes.NONE);
  }

  /**
   * Creates a batch whose leaves will start with room for about as many values as another batch
   * had.
   */
  public Batch(Node schema, Sizes expected) {
    root = FieldBuffer.ofRecords(schema, expected.byLeaf);
  }

  /** Returns an empty batch for a schema, which takes this one's place and its memory. */
  public Batch reusedFor(Node schema) {
    if (schema == schema()) {
      clear();
      return this;
    }
    Batch other = new Batch(schema);
    other.root.inherit(root);
    return other;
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

  /** Adds rows in which every field is null so far. */
  public void addRows(int count) {
    root.count += count;
  }

  /**
   * Gives the last row a value in a top-level leaf field. The caller must append that value to the
   * returned buffer.
   */
  public ByteSink addValue(Node leaf) {
    FieldBuffer field = root.growingChild(leaf);
    field.fill(rows() - 1);
    return field.values;
  }

  /**
   * Returns the buffer of a field of this batch's own schema. It is empty if the field is all null.
   */
  public FieldBuffer bufferOf(Node field) {
    return bufferAt(field.path());
  }

  /** Gives a leaf that has no value yet the same value in each struct or row that it belongs to. */
  public void fillWith(Node leaf, ByteSink value) {
    FieldBuffer parent = parentOf(leaf);
    if (parent.count > 0) {
      FieldBuffer field = parent.growingChild(leaf);
      for (; field.count < parent.count; field.count++) {
        field.values.writePadded(value.array(), 0, value.size());
      }
    }
  }

  /** Replaces each null of a top-level 64-bit integer field with a number computed from its row. */
  public void fillNulls(Node leaf, IntToLongFunction valueOfRow) {
    RowCursor stored = new RowCursor(this, leaf);
    ByteSink filled = new ByteSink();
    for (int row = 0; row < rows(); row++) {
      LeafValue value = stored.next();
      filled.writeWord(value != null ? value.integer() : valueOfRow.applyAsLong(row));
    }
    FieldBuffer field = root.growingChild(leaf);
    field.clear();
    field.count = rows();
    field.values.write(filled.array(), 0, filled.size());
  }

  /** Returns whether a field has a value in every row, struct or entry that it belongs to. */
  public boolean isComplete(Node field) {
    return bufferOf(field).count == parentOf(field).count;
  }

  /** Trades contents with another batch that has the same schema. */
  void swapWith(Batch other) {
    FieldBuffer own = root;
    root = other.root;
    other.root = own;
  }

  /** Returns roughly how many bytes the rows take, without the room that is kept for more. */
  public long size() {
    return root.size();
  }

  public Sizes sizes() {
    Map<Node, Integer> byLeaf = new HashMap<>();
    root.addSizesTo(byLeaf);
    return new Sizes(byLeaf);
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

  private FieldBuffer parentOf(Node field) {
    return bufferAt(field.path().subList(0, field.path().size() - 1));
  }

  private FieldBuffer bufferAt(List<PathStep> path) {
    FieldBuffer buffer = root;
    for (PathStep level : path) {
      buffer = buffer.child(level);
      if (buffer == null) {
        return NO_VALUES;
      }
    }
    return buffer;
  }
}
