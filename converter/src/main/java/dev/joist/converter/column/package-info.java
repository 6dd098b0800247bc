/**
 * Holds records in memory as columns. Each field keeps its values, and notes which of its parent's
 * values they belong to. Parquet's repetition and definition levels are computed from that only
 * when a column is encoded.
 */
@NullMarked
package dev.joist.converter.column;

import org.jspecify.annotations.NullMarked;
