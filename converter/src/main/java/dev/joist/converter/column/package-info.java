/**
 * Records as columns, in memory. Each field keeps its own values and which of its parents have one;
 * Parquet's levels are worked out from that only when a column is encoded.
 */
@NullMarked
package dev.joist.converter.column;

import org.jspecify.annotations.NullMarked;
