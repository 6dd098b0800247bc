/**
 * From names to chunks: finds the files, undoes compression and encoding, cuts the bytes between
 * records, and tells records from what surrounds them.
 */
@NullMarked
package dev.joist.inference.internal.input;

import org.jspecify.annotations.NullMarked;
