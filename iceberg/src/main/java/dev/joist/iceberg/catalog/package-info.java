/** Reaches a table: its catalog, and its files through Joist's storage. */
@NullMarked
package dev.joist.iceberg.catalog;

import org.jspecify.annotations.NullMarked;
