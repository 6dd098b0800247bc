/** A schema in the terms of Parquet and of other systems, one a file. */
@NullMarked
package dev.joist.converter.internal.schema;

import org.jspecify.annotations.NullMarked;
