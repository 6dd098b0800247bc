/**
 * The report formats, one class for each. Each turns a result into a string, and escapes keys,
 * values and file names so that they cannot act as markup or commands.
 */
@NullMarked
package dev.joist.validator.internal.report;

import org.jspecify.annotations.NullMarked;
