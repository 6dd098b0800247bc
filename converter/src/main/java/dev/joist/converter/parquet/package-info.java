/**
 * Turns batches of rows into a Parquet file. This package knows nothing of storage paths or
 * validation rules.
 */
@NullMarked
package dev.joist.converter.parquet;

import org.jspecify.annotations.NullMarked;
