/**
 * Reads the rows of a table's data files, whichever engine wrote them, with their deletes applied.
 */
@NullMarked
package dev.joist.iceberg.internal.read;

import org.jspecify.annotations.NullMarked;
