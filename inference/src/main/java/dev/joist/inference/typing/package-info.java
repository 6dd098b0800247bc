/**
 * Chooses a type for each JSON field, such as {@code user.id}, from the statistics gathered while
 * the input was read. Only Joist's own modules should use this package.
 */
@NullMarked
package dev.joist.inference.typing;

import org.jspecify.annotations.NullMarked;
