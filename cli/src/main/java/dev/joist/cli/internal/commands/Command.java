package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;

/** A subcommand of {@code joist}, such as {@code convert} or {@code load}. */
public interface Command {
  Usage usage();

  /**
   * Runs the command with arguments that were parsed by its {@link #usage}, and returns whether the
   * data passed its checks. Throws {@code JoistException} if the command cannot run at all.
   */
  boolean run(Arguments arguments, Terminal terminal);

  /**
   * Returns whether the command can run several data sets of {@code joist.yaml}. Any other command
   * gets the arguments of the one that {@code --dataset} names.
   */
  default boolean runsDataSets() {
    return false;
  }
}
