/** A table as the contract and the layout of a run, and how a run adds to its schema. */
@NullMarked
package dev.joist.iceberg.internal.schema;

import org.jspecify.annotations.NullMarked;
