/**
 * Joist's checks and conversion on a Spark cluster. {@link dev.joist.spark.Main} is the command for
 * {@code spark-submit}, and {@link dev.joist.spark.SparkJoist} is the API to call from a Spark job.
 */
@NullMarked
package dev.joist.spark;

import org.jspecify.annotations.NullMarked;
