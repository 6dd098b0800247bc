package dev.joist.converter.column;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Walks through the values of one field of a {@link Batch}, in order. A value's <em>place</em> is
 * the index of the row, struct value, or list or map entry to which it belongs.
 */
public final class FieldCursor {
  private final FieldBuffer field;
  private final int[] places;
  private final boolean hasGaps;
  private final @Nullable LeafValue value;
  private int next;

  private FieldCursor(FieldBuffer field) {
    this.field = field;
    places = field.places.array();
    hasGaps = field.places.size() > 0;
    value = field.form.isLeaf() ? new LeafValue(field.node.type(), field.values) : null;
  }

  /** Returns a cursor at the start of a field of the batch's schema. */
  public static FieldCursor of(Batch batch, Node node) {
    return new FieldCursor(batch.bufferOf(node));
  }

  /** Returns whether the field is null throughout the batch. */
  public boolean isEmpty() {
    return field.count == 0;
  }

  /**
   * Moves to the value at a place, and returns its index among the field's values. Returns -1 if
   * the field is null there. The caller must visit every place once, in order.
   */
  public int visit(int place) {
    if (next == field.count || (hasGaps ? places[next] : next) != place) {
      return -1;
    }
    if (value != null) {
      value.next();
    }
    return next++;
  }

  /** Returns the value of a leaf that was last visited. */
  public LeafValue value() {
    return requireNonNull(value);
  }

  /**
   * Returns the place of the first entry of the list or map with this index. Its entries end where
   * those of the next index start.
   */
  public int firstEntry(int index) {
    return index < field.count ? field.starts.array()[index] : field.entries().count;
  }
}
