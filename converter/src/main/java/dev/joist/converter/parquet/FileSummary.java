package dev.joist.converter.parquet;

import dev.joist.converter.column.Column;
import dev.joist.shaded.org.apache.parquet.format.Statistics;
import java.util.List;
import java.util.Map;

/**
 * The facts about a finished Parquet file that a table's manifest needs.
 *
 * @param statistics for each column, its statistics in each row group
 * @param groupRows how many rows each row group has
 * @param splitOffsets where each row group starts
 */
public record FileSummary(
    long rows,
    long bytes,
    Map<Column, List<Statistics>> statistics,
    List<Long> groupRows,
    List<Long> splitOffsets) {}
