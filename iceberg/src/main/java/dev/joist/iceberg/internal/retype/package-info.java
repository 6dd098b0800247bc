/** Rewrites the stored values of a column whose type changes. */
@NullMarked
package dev.joist.iceberg.internal.retype;

import org.jspecify.annotations.NullMarked;
