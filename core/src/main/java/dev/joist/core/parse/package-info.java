/**
 * Turns the bytes of one record into tokens on a tape. A byte scanner takes plain JSON quickly;
 * Jackson takes whatever it declines, and words every syntax error.
 */
@NullMarked
package dev.joist.core.parse;

import org.jspecify.annotations.NullMarked;
