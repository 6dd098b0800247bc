/**
 * One load from start to end: the sink, the commit, the upkeep after it, and the loop that follows
 * an input.
 */
@NullMarked
package dev.joist.iceberg.internal.load;

import org.jspecify.annotations.NullMarked;
