/**
 * Reads any writer's Parquet files into column batches, and prints batches as JSON Lines. {@link
 * dev.joist.converter.reader.ParquetReader} is the entry point.
 */
@NullMarked
package dev.joist.converter.reader;

import org.jspecify.annotations.NullMarked;
