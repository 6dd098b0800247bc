/** Reads Parquet files back: their footers, and single columns. */
@NullMarked
package dev.joist.converter.reader;

import org.jspecify.annotations.NullMarked;
