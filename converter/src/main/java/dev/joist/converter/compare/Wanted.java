package dev.joist.converter.compare;

import dev.joist.inference.FieldPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to be gathered from the rows of a scan.
 *
 * @param compared each list of fields whose values are compared
 * @param timed the fields whose newest time is needed
 * @param filter rules out values that are of no interest; null if all are
 */
public record Wanted(
    List<List<FieldPath>> compared, List<FieldPath> timed, @Nullable ValueFilter filter) {
  public static Wanted values(List<FieldPath> fields, @Nullable ValueFilter filter) {
    return new Wanted(List.of(fields), List.of(), filter);
  }

  public static Wanted newest(FieldPath field) {
    return new Wanted(List.of(), List.of(field), null);
  }

  public boolean isEmpty() {
    return compared.isEmpty() && timed.isEmpty();
  }
}
