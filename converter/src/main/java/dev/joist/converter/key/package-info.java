/**
 * A row's primary key and order as bytes. A table's ledger stores these, so their format is fixed.
 */
@NullMarked
package dev.joist.converter.key;

import org.jspecify.annotations.NullMarked;
