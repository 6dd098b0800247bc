package dev.joist.converter.internal.page;

import dev.joist.converter.column.Physical;
import dev.joist.shaded.org.apache.parquet.format.Statistics;

/**
 * What a footer says about a column chunk, but for where it lies.
 *
 * @param entries how many levels it has: values and nulls
 * @param dictionaryBytes the stored size of its dictionary page, or 0
 * @param statistics with exact bounds, as a table needs them
 */
public record ChunkSummary(
    long entries,
    long storedBytes,
    long plainBytes,
    int dictionaryBytes,
    int dictionaryDataPages,
    int plainDataPages,
    Statistics statistics,
    PageIndex pages) {
  public boolean hasValues() {
    return statistics.getNull_count() < entries;
  }

  /** Returns its statistics as a footer holds them. */
  public Statistics footerStatistics(Physical physical) {
    return statistics.isSetMin_value()
        ? statistics
            .deepCopy()
            .setMin_value(MinMax.withZeroAs(-0.0, physical, statistics.getMin_value()))
            .setMax_value(MinMax.withZeroAs(0.0, physical, statistics.getMax_value()))
        : statistics;
  }
}
