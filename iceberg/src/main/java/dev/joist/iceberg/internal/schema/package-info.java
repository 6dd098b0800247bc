/**
 * Derives from a table the types, partitions and primary key that a load must follow, and adds a
 * load's new columns to the table's schema.
 */
@NullMarked
package dev.joist.iceberg.internal.schema;

import org.jspecify.annotations.NullMarked;
