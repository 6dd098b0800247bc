/** Finds the stored rows that records replace, and deletes them by their position. */
@NullMarked
package dev.joist.iceberg.internal.upsert;

import org.jspecify.annotations.NullMarked;
