/**
 * From names to chunks: finds the files, undoes compression and encoding, cuts the bytes between
 * records, and tells records from what surrounds them.
 */
@NullMarked
package dev.joist.core.chunk;

import org.jspecify.annotations.NullMarked;
