/** Reaches a table: its catalog, and its files through Joist's storage. */
@NullMarked
package dev.joist.iceberg.internal.catalog;

import org.jspecify.annotations.NullMarked;
