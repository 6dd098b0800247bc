/**
 * What the output of a run, such as a table, asks of the records beyond the validator's own
 * settings.
 */
@NullMarked
package dev.joist.validator.output;

import org.jspecify.annotations.NullMarked;
