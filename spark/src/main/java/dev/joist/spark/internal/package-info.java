/**
 * The driver divides the input into splits, and merges what the executors find in them. If the
 * input passes, a second job reads them again under the final schema.
 */
@NullMarked
package dev.joist.spark.internal;

import org.jspecify.annotations.NullMarked;
