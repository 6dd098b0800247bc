/**
 * The ledger, a table's record of the files and batches that it has loaded, and the code that uses
 * it to find the new part of an input.
 */
@NullMarked
package dev.joist.iceberg.internal.ledger;

import org.jspecify.annotations.NullMarked;
