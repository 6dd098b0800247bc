/**
 * Divides rows into partitions and keeps one row for each primary key, spilling to disk as needed.
 */
@NullMarked
package dev.joist.converter.internal.arrange;

import org.jspecify.annotations.NullMarked;
