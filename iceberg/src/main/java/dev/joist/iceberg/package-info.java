/**
 * Loads JSON into an Apache Iceberg table, each file once. {@link dev.joist.iceberg.Loader} is the
 * entry point.
 */
@NullMarked
package dev.joist.iceberg;

import org.jspecify.annotations.NullMarked;
