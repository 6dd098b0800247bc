/** Takes a table back to a snapshot, with the columns and settings of its time. */
@NullMarked
package dev.joist.iceberg.internal.rollback;

import org.jspecify.annotations.NullMarked;
