package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.ParquetFiles;
import dev.joist.converter.pipeline.Engine;
import dev.joist.iceberg.IcebergTable;
import dev.joist.inference.JoistException;
import java.util.List;

/** {@code joist cat}: prints the rows of Parquet files, or of a table, as JSON Lines. */
record Cat(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "cat",
        "[PATH]...",
        "Print Parquet files, or a table, as JSON Lines",
        TableOptions.and(Flag.EXCLUDE, Flag.NO_SIGN_REQUEST, Flag.SNAPSHOT, Flag.LIMIT),
        List.of(
            "joist cat orders.parquet --limit 2",
            "joist cat --warehouse lake --table shop.orders"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    long limit = arguments.one(Flag.LIMIT).map(Setting::number).orElse(Long.MAX_VALUE);
    try {
      if (arguments.operands().isEmpty()) {
        table(arguments).limit(limit).cat(terminal.out().stream());
      } else {
        files(arguments, terminal).limit(limit).cat(terminal.out().stream());
      }
    } catch (JoistException e) {
      // A program such as head closes the pipe once it has enough rows. That is no failure.
      if (!"cannot print: Broken pipe".equals(e.getMessage())) {
        throw e;
      }
    }
    return true;
  }

  private IcebergTable table(Arguments arguments) {
    if (!arguments.has(Flag.TABLE)) {
      throw new JoistException(
          "name Parquet files, or a table with --warehouse DIRECTORY --table NAME");
    }
    for (Flag flag : List.of(Flag.EXCLUDE, Flag.NO_SIGN_REQUEST)) {
      if (arguments.isTyped(flag)) {
        throw new JoistException(
            "cat prints either files or a table, and " + flag + " is for files");
      }
    }
    IcebergTable table = Tables.named(arguments, engine);
    return arguments.one(Flag.SNAPSHOT).map(id -> table.snapshot(id.number())).orElse(table);
  }

  private static ParquetFiles files(Arguments arguments, Terminal terminal) {
    // The config file may name a table for other commands. Only typed options contradict a path.
    for (Flag flag : List.of(Flag.TABLE, Flag.WAREHOUSE, Flag.CATALOG, Flag.SNAPSHOT)) {
      if (arguments.isTyped(flag)) {
        throw new JoistException(
            "cat prints either files or a table, and " + flag + " is for a table");
      }
    }
    return ParquetFiles.of(CheckOptions.input(arguments, terminal.in()));
  }
}
