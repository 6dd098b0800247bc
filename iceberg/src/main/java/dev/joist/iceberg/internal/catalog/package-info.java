/**
 * Connects to a table's catalog, and gives Iceberg access to the table's files through Joist's
 * storage.
 */
@NullMarked
package dev.joist.iceberg.internal.catalog;

import org.jspecify.annotations.NullMarked;
