package dev.joist.converter.key;

import dev.joist.inference.FieldPath;
import java.io.Serializable;
import java.util.List;

/**
 * One of the fields that decide between records with the same key.
 *
 * @param isDescending whether the least value wins, and not the greatest
 */
public record Order(FieldPath field, boolean isDescending) implements Serializable {
  /** What follows a field's name or id if it is descending. */
  public static final String DESCENDING = ":desc";

  /** Returns whether, of two records that are equal in all these fields, the earlier one wins. */
  public static boolean keepsEarlier(List<Order> order) {
    return order.stream().anyMatch(Order::isDescending);
  }

  @Override
  public String toString() {
    return field + (isDescending ? DESCENDING : "");
  }
}
