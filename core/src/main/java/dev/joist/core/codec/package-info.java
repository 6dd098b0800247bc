/** Decompresses input, and distinguishes corrupt data from I/O failures. */
@NullMarked
package dev.joist.core.codec;

import org.jspecify.annotations.NullMarked;
