/** Undoes compression, and tells damage in the bytes from a failure to read them. */
@NullMarked
package dev.joist.core.codec;

import org.jspecify.annotations.NullMarked;
