/**
 * Checks JSON input against every rule, and reports what it finds. Start at {@link
 * dev.joist.validator.Validator}.
 */
@NullMarked
package dev.joist.validator;

import org.jspecify.annotations.NullMarked;
