/**
 * Parsed records. Both parsers write a {@link dev.joist.inference.spi.tape.Tape}, and everything
 * that walks records reads one. For Joist's own modules.
 */
@NullMarked
package dev.joist.inference.spi.tape;

import org.jspecify.annotations.NullMarked;
