/**
 * Encodes a row's primary key and order-by value as bytes. A table's ledger, its record of what it
 * has loaded, stores these bytes, so their format is fixed.
 */
@NullMarked
package dev.joist.converter.key;

import org.jspecify.annotations.NullMarked;
