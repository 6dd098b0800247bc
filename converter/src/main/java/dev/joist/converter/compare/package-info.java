/**
 * Compares the values of many rows exactly, in bounded memory. Values are encoded as entries,
 * spread over buckets by a hash, and compared whole, one bucket at a time.
 */
@NullMarked
package dev.joist.converter.compare;

import org.jspecify.annotations.NullMarked;
