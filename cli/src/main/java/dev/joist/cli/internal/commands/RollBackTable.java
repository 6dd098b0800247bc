package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.inference.JoistException;
import java.util.List;

/** {@code joist table rollback}: takes a table back to one of its snapshots. */
record RollBackTable(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "table rollback",
        "--warehouse DIRECTORY --table NAME --snapshot ID",
        "Go back to a snapshot, with the columns and settings it had",
        TableOptions.and(Flag.SNAPSHOT, Flag.QUIET),
        List.of(
            "joist table rollback --warehouse lake --table shop.orders --snapshot 4917204683019283746"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    Tables.checkHasNoInput(arguments, usage());
    long snapshot =
        arguments
            .one(Flag.SNAPSHOT)
            .map(Setting::number)
            .orElseThrow(
                () ->
                    new JoistException(
                        "name the snapshot with --snapshot ID; a load's JSON report has its id"));
    boolean changed = Tables.named(arguments, engine).rollback(snapshot);
    if (!arguments.has(Flag.QUIET)) {
      terminal
          .err()
          .print(
              (changed ? "rolled back to snapshot " : "the table is already at snapshot ")
                  + snapshot
                  + "\n");
    }
    return true;
  }
}
