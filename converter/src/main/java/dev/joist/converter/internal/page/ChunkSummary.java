package dev.joist.converter.internal.page;

import dev.joist.shaded.org.apache.parquet.format.Statistics;

/**
 * What a footer says about a column chunk, but for where it lies.
 *
 * @param entries how many levels it has: values and nulls
 * @param dictionaryBytes the stored size of its dictionary page, or 0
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
}
