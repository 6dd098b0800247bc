/**
 * Stores the rows of a ledger in an Iceberg table, sorted so that a few of them can be found
 * without reading the rest. This package does not know what the rows mean.
 */
@NullMarked
package dev.joist.iceberg.internal.ledger.index;

import org.jspecify.annotations.NullMarked;
