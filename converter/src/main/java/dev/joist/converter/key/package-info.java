/**
 * Encodes a row's primary key and order-by value as bytes. The order-by value decides which of the
 * rows with the same key is kept. A table's ledger, its record of what it has loaded, stores these
 * bytes, so their format is fixed.
 */
@NullMarked
package dev.joist.converter.key;

import org.jspecify.annotations.NullMarked;
