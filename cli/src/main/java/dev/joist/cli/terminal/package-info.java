/**
 * The process's standard streams and signals, and what is shown only on a terminal: colour and the
 * progress bar.
 */
@NullMarked
package dev.joist.cli.terminal;

import org.jspecify.annotations.NullMarked;
