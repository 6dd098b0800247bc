/**
 * Parsed records. Both parsers write a {@link dev.joist.core.tape.Tape}, and everything that walks
 * records reads one. For Joist's own modules.
 */
@NullMarked
package dev.joist.core.tape;

import org.jspecify.annotations.NullMarked;
