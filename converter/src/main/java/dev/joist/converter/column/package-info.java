/**
 * Holds records in memory as columns. For each field, only the non-null values are stored, together
 * with their positions: for example, that they belong to records 0 and 2. Parquet's repetition and
 * definition levels are computed from those positions only when a column is encoded.
 */
@NullMarked
package dev.joist.converter.column;

import org.jspecify.annotations.NullMarked;
