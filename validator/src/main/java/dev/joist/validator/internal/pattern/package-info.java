/**
 * Regular expressions with the semantics of ECMA-262 and its {@code u} flag, matched in time linear
 * in the length of the text.
 *
 * <p>Joist has its own engine because the other JVM engines backtrack, lack lookarounds, or
 * mishandle characters outside the Basic Multilingual Plane.
 */
@NullMarked
package dev.joist.validator.internal.pattern;

import org.jspecify.annotations.NullMarked;
