/**
 * The Spark jobs that check and write an input. The driver divides the input into splits (files or
 * byte ranges of files). In a first job, executors check the splits and infer their types, and the
 * driver merges the results into one schema. If the input passes, a second job reads the splits
 * again and writes them with that schema.
 */
@NullMarked
package dev.joist.spark.internal;

import org.jspecify.annotations.NullMarked;
