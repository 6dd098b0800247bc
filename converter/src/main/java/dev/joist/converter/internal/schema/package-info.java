/** Prints a schema as a text table, or in the syntax of DuckDB, Spark, BigQuery or Druid. */
@NullMarked
package dev.joist.converter.internal.schema;

import org.jspecify.annotations.NullMarked;
