/** The data files of a load, and what a table's metadata says about them. */
@NullMarked
package dev.joist.iceberg.internal.files;

import org.jspecify.annotations.NullMarked;
