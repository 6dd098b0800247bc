/**
 * Holds records in memory as columns. Each field keeps its non-null values and their positions,
 * such as records 0 and 2. Parquet's repetition and definition levels are computed from those
 * positions only when a column is encoded.
 */
@NullMarked
package dev.joist.converter.column;

import org.jspecify.annotations.NullMarked;
