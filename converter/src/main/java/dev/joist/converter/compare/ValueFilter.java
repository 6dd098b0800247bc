package dev.joist.converter.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.internal.spill.KeyFilter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A summary of some entries: a Bloom filter of their keys, and the range of their first field. It
 * spares reading and keeping the values of a table that cannot equal any of them.
 */
public final class ValueFilter {

  /** The order of Parquet's and Iceberg's bounds. */
  private static final Comparator<String> BY_CODE_POINT =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  private final KeyFilter keys;
  private @Nullable Range<Double> numbers;
  private @Nullable Range<String> texts;
  private boolean hasOthers;

  /** The least and the greatest of some values. */
  public record Range<T>(T least, T greatest) {
    private static <T> Range<T> with(@Nullable Range<T> range, T value, Comparator<T> order) {
      if (range == null) {
        return new Range<>(value, value);
      }
      return order.compare(value, range.greatest) > 0
          ? new Range<>(range.least, value)
          : order.compare(value, range.least) < 0 ? new Range<>(value, range.greatest) : range;
    }
  }

  ValueFilter(long bytes) {
    keys = new KeyFilter(bytes / ValueEntry.USUAL_BYTES);
  }

  public boolean isEmpty() {
    return numbers == null && texts == null && !hasOthers;
  }

  /** Returns a range that covers the exact values, if the first field has only numbers. */
  public Optional<Range<Double>> numbers() {
    return numbers == null || texts != null || hasOthers
        ? Optional.empty()
        : Optional.of(new Range<>(Math.nextDown(numbers.least), Math.nextUp(numbers.greatest)));
  }

  /** Returns the range of the first field, if it has only strings that are not times. */
  public Optional<Range<String>> texts() {
    return numbers != null || hasOthers ? Optional.empty() : Optional.ofNullable(texts);
  }

  boolean mayHave(byte[] entries, int at) {
    return keys.mayHave(ValueEntry.hash(entries, at));
  }

  void add(ValueEntry entry) {
    keys.add(entry.hash());
    ValueBytes.Decoded value = entry.firstValue();
    if (value.tag() == ValueBytes.Tag.NUMBER && Double.isFinite(value.number())) {
      numbers = Range.with(numbers, value.number(), Double::compare);
    } else if (value.tag() == ValueBytes.Tag.TEXT) {
      texts = Range.with(texts, value.text(), BY_CODE_POINT);
    } else {
      hasOthers = true;
    }
  }
}
