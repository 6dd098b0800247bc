/**
 * Merges a table's small data files and folds its delete files in, in one commit that changes no
 * row.
 */
@NullMarked
package dev.joist.iceberg.internal.compact;

import org.jspecify.annotations.NullMarked;
