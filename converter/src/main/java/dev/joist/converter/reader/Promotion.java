package dev.joist.converter.reader;

import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;

/**
 * Converts a stored column's values to the type that a table now gives the column. The types differ
 * after one of <a href="https://iceberg.apache.org/spec/#schema-evolution">Iceberg's type
 * promotions</a>, or in a file that the table took over from elsewhere. No value is ever rounded.
 */
interface Promotion {
  /** Copies values that need no change. */
  Promotion NONE = (values, count, out) -> out.write(values.array(), 0, values.size());

  /**
   * Appends {@code count} converted values.
   *
   * @throws ArithmeticException if the new type cannot hold a value exactly
   */
  void convert(ByteSink values, int count, ByteSink out);

  /** Returns the conversion from one type to another; empty if there is none. */
  static Optional<Promotion> between(LeafType from, LeafType to) {
    if (from.equals(to)) {
      return Optional.of(NONE);
    }
    Physical into = to.physical();
    boolean isSameLayout = from.physical().equals(into);
    return switch (to.logical()) {
      case INTEGER ->
          when(
              from.is(Logical.INTEGER)
                  || (from.is(Logical.UNSIGNED_INTEGER) && from.physical().equals(Physical.INT32)),
              each(from, (value, out) -> writeExactly(value.integer(), into, out)));
      case FLOATING_POINT ->
          when(
              from.is(Logical.FLOATING_POINT) && into.equals(Physical.DOUBLE),
              each(
                  from,
                  (value, out) ->
                      out.writeWord(Double.doubleToRawLongBits(value.floatingPoint()))));
      case DECIMAL ->
          when(
              from.is(Logical.DECIMAL) && from.scale() == to.scale(),
              isSameLayout && from.precision() <= to.precision() ? NONE : decimals(from, to));
      case TIMESTAMP, LOCAL_TIMESTAMP -> timestamps(from, to);
      case TIME_OF_DAY ->
          when(
              from.is(Logical.TIME_OF_DAY),
              each(from, (value, out) -> out.writeWord(countOfUnits(value.instant(), to.scale()))));
      case STRING, JSON, BINARY, UUID -> when(isSameLayout && !from.is(Logical.DECIMAL), NONE);
      case BOOLEAN, DATE, UNSIGNED_INTEGER, INTERVAL -> Optional.empty();
    };
  }

  private static Promotion decimals(LeafType from, LeafType to) {
    BigInteger limit = BigInteger.TEN.pow(to.precision());
    return each(
        from,
        (value, out) -> {
          BigInteger digits = value.digits();
          if (digits.abs().compareTo(limit) >= 0) {
            throw new ArithmeticException();
          }
          to.physical().writeDecimal(digits, out);
        });
  }

  /** Like Iceberg's own readers, this does not care whether the file calls a timestamp local. */
  private static Optional<Promotion> timestamps(LeafType from, LeafType to) {
    boolean isTimestamp = from.is(Logical.TIMESTAMP) || from.is(Logical.LOCAL_TIMESTAMP);
    boolean isSameUnit = from.physical().equals(to.physical()) && from.scale() == to.scale();
    return when(
        isTimestamp || from.is(Logical.DATE),
        isSameUnit
            ? NONE
            : each(from, (value, out) -> out.writeWord(countOfUnits(value.instant(), to.scale()))));
  }

  private static long countOfUnits(Instant time, int scale) {
    return BigDecimal.valueOf(time.getEpochSecond())
        .add(BigDecimal.valueOf(time.getNano(), LeafType.NANOS))
        .movePointRight(scale)
        .longValueExact();
  }

  private static void writeExactly(long value, Physical into, ByteSink out) {
    into.writeNumber(into.equals(Physical.INT32) ? Math.toIntExact(value) : value, out);
  }

  private static Optional<Promotion> when(boolean isPossible, Promotion promotion) {
    return isPossible ? Optional.of(promotion) : Optional.empty();
  }

  private static Promotion each(LeafType from, BiConsumer<LeafValue, ByteSink> convert) {
    return (values, count, out) -> {
      LeafValue value = new LeafValue(from, values);
      for (int i = 0; i < count; i++) {
        convert.accept(value.next(), out);
      }
    };
  }
}
