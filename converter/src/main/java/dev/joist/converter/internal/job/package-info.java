/**
 * Runs a conversion: the passes over the input, the row groups, and the publishing of the output.
 */
@NullMarked
package dev.joist.converter.internal.job;

import org.jspecify.annotations.NullMarked;
