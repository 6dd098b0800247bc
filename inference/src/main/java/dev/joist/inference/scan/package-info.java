/**
 * Runs the input through the workers, chunk by chunk, and merges what they find in order. For
 * Joist's own modules.
 */
@NullMarked
package dev.joist.inference.scan;

import org.jspecify.annotations.NullMarked;
