/**
 * Holds parsed records as a {@link dev.joist.core.tape.Tape}, a flat list of tokens. Both JSON
 * parsers write a tape, and all code that walks records reads one. This package is only for Joist's
 * own modules.
 */
@NullMarked
package dev.joist.core.tape;

import org.jspecify.annotations.NullMarked;
