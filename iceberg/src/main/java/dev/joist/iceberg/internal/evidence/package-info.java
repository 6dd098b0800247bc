/** What a table remembers of the values of all its loads, and the format in which it is stored. */
@NullMarked
package dev.joist.iceberg.internal.evidence;

import org.jspecify.annotations.NullMarked;
