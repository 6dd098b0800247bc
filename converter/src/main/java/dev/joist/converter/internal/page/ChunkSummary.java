package dev.joist.converter.internal.page;

import dev.joist.converter.column.Physical;
import dev.joist.shaded.org.apache.parquet.format.Statistics;

/**
 * The footer metadata of a column chunk, except for its offset in the file.
 *
 * @param entries the count of values, including nulls
 * @param dictionaryBytes the stored size of the dictionary page, or 0 if there is none
 * @param statistics the null count and the exact minimum and maximum, as an Iceberg table needs
 *     them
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

  /**
   * Returns the statistics as they are written to the footer. As Parquet requires, a floating-point
   * minimum of zero is written as -0.0, and a maximum of zero as +0.0.
   */
  public Statistics footerStatistics(Physical physical) {
    return statistics.isSetMin_value()
        ? statistics
            .deepCopy()
            .setMin_value(MinMax.withZeroAs(-0.0, physical, statistics.getMin_value()))
            .setMax_value(MinMax.withZeroAs(0.0, physical, statistics.getMax_value()))
        : statistics;
  }
}
