/**
 * Decodes the pages of one column chunk of any writer's Parquet file. Every size in the file is
 * checked before memory is taken for it.
 */
@NullMarked
package dev.joist.converter.internal.decode;

import org.jspecify.annotations.NullMarked;
