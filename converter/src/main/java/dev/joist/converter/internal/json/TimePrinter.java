package dev.joist.converter.internal.json;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.IntToLongFunction;

/**
 * Prints dates and times as JSON strings, in the form of RFC 3339. A fraction of a second has 3, 6
 * or 9 digits, and is left out if it is 0.
 */
final class TimePrinter {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int DIGITS_PER_UNIT = 3;

  // Neighbouring rows are often of one day, so the text of the last date is kept.
  private final ByteSink date = new ByteSink();
  private long day = Long.MIN_VALUE;

  void print(LeafValue value, ByteSink out) {
    LeafType type = value.type();
    out.write('"');
    if (type.is(Logical.INTERVAL)) {
      printInterval(value, out);
    } else if (type.is(Logical.DATE)) {
      printDate(value.integer(), out);
    } else if (type.is(Logical.TIME_OF_DAY)) {
      Instant time = value.instant();
      // DuckDB has 24:00:00 as a time of day.
      check(
          time.getEpochSecond() >= 0 && time.getEpochSecond() <= SECONDS_PER_DAY,
          "a time of day is out of range");
      printTimeOfDay((int) time.getEpochSecond(), time.getNano(), out);
    } else {
      Instant time = value.instant();
      printDate(Math.floorDiv(time.getEpochSecond(), SECONDS_PER_DAY), out);
      out.write('T');
      printTimeOfDay(Math.floorMod(time.getEpochSecond(), SECONDS_PER_DAY), time.getNano(), out);
      if (type.is(Logical.TIMESTAMP)) {
        out.write('Z');
      }
    }
    out.write('"');
  }

  private void printDate(long epochDay, ByteSink out) {
    if (epochDay != day) {
      day = epochDay;
      date.resize(0);
      date.writeText(LocalDate.ofEpochDay(epochDay).toString());
    }
    out.writePadded(date.array(), 0, date.size());
  }

  private static void printTimeOfDay(int seconds, int nanos, ByteSink out) {
    printDigits(seconds / 3600, 2, out);
    out.write(':');
    printDigits(seconds / 60 % 60, 2, out);
    out.write(':');
    printDigits(seconds % 60, 2, out);
    if (nanos > 0) {
      int digits = LeafType.NANOS;
      for (; nanos % 1000 == 0; digits -= DIGITS_PER_UNIT) {
        nanos /= 1000;
      }
      out.write('.');
      printDigits(nanos, digits, out);
    }
  }

  /** Prints three unsigned counts, of months, days and milliseconds, as in {@code P1M2DT3.004S}. */
  private static void printInterval(LeafValue value, ByteSink out) {
    IntToLongFunction part =
        index ->
            Integer.toUnsignedLong(
                Bytes.int32(value.array(), value.start() + index * Integer.BYTES));
    String seconds =
        BigDecimal.valueOf(part.applyAsLong(2), LeafType.MILLIS)
            .stripTrailingZeros()
            .toPlainString();
    out.writeText("P" + part.applyAsLong(0) + "M" + part.applyAsLong(1) + "DT" + seconds + "S");
  }

  private static void printDigits(int number, int count, ByteSink out) {
    byte[] into = out.reserve(count);
    for (int at = out.size() + count - 1; at >= out.size(); at--, number /= 10) {
      into[at] = (byte) ('0' + number % 10);
    }
    out.resize(out.size() + count);
  }
}
