/** The Parquet file: column chunks one after another, then the footer that says where they lie. */
@NullMarked
package dev.joist.converter.internal.file;

import org.jspecify.annotations.NullMarked;
