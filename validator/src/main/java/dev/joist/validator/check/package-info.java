/**
 * The parts of the validator that Joist's other modules build on: its settings, and its checks of a
 * whole input or of one record. For Joist's own modules only.
 */
@NullMarked
package dev.joist.validator.check;

import org.jspecify.annotations.NullMarked;
