/**
 * The requirements that the output of a run, such as a table, places on records in addition to the
 * validator's own settings.
 */
@NullMarked
package dev.joist.validator.output;

import org.jspecify.annotations.NullMarked;
