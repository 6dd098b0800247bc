/**
 * Chooses one type for each path of the input, from the statistics that a scan gathered. Only
 * Joist's own modules should use this package.
 */
@NullMarked
package dev.joist.inference.typing;

import org.jspecify.annotations.NullMarked;
