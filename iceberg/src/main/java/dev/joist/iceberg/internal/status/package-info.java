/**
 * Finds what {@code joist table status} says about a table and its input, without changing either.
 */
@NullMarked
package dev.joist.iceberg.internal.status;

import org.jspecify.annotations.NullMarked;
