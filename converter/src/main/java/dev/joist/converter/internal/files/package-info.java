/** Finds the Parquet files that a user names, and sums up their footers. */
@NullMarked
package dev.joist.converter.internal.files;

import org.jspecify.annotations.NullMarked;
