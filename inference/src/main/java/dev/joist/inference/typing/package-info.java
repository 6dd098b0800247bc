/**
 * Chooses one type for each path of the input, from the statistics that a scan gathered. For
 * Joist's own modules.
 */
@NullMarked
package dev.joist.inference.typing;

import org.jspecify.annotations.NullMarked;
