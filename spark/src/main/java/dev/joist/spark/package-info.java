/**
 * Joist's checks and conversion on a Spark cluster. {@link dev.joist.spark.Main} is the command,
 * and {@link dev.joist.spark.SparkJoist} the call for a job.
 */
@NullMarked
package dev.joist.spark;

import org.jspecify.annotations.NullMarked;
