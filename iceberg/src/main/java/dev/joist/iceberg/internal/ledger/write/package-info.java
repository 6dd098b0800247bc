/** Appends the rows of a load to its table's ledger table, and creates that table on first use. */
@NullMarked
package dev.joist.iceberg.internal.ledger.write;

import org.jspecify.annotations.NullMarked;
