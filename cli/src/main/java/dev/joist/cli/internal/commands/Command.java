package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;

/** One of the things that {@code joist} does. */
public interface Command {
  Usage usage();

  /** Returns whether the data passed. A failure to run is thrown. */
  boolean run(Arguments arguments, Terminal terminal);
}
