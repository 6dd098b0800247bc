/**
 * The Spark jobs that check and write an input. The driver divides the input into splits (files or
 * byte ranges of files), and merges what the executors find in them. If the input passes, a second
 * job reads the splits again and writes them with the final schema.
 */
@NullMarked
package dev.joist.spark.internal;

import org.jspecify.annotations.NullMarked;
