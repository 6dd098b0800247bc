/** The command-line options, their help text, and their translation into library settings. */
@NullMarked
package dev.joist.cli.internal.options;

import org.jspecify.annotations.NullMarked;
