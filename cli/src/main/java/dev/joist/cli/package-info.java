/** The {@code joist} command: options, terminal and exit status. All logic is in the library. */
@NullMarked
package dev.joist.cli;

import org.jspecify.annotations.NullMarked;
