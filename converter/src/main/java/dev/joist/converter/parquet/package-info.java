/** Turns batches into a Parquet file. It knows no paths and no rules. */
@NullMarked
package dev.joist.converter.parquet;

import org.jspecify.annotations.NullMarked;
