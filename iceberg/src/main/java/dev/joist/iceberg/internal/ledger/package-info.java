/** What a table has loaded, and so which part of an input is new. */
@NullMarked
package dev.joist.iceberg.internal.ledger;

import org.jspecify.annotations.NullMarked;
