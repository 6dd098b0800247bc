/**
 * Regular expressions as ECMA-262 reads them with its u flag, in time that is linear in the text.
 *
 * <p>The engines on the JVM either backtrack, lack lookarounds, or misjudge characters outside the
 * basic plane.
 */
@NullMarked
package dev.joist.validator.internal.pattern;

import org.jspecify.annotations.NullMarked;
