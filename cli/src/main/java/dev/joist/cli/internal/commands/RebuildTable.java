package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.iceberg.LoadSummary;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import java.util.List;

/**
 * {@code joist table rebuild}: sends a table's rows through a recipe, types, a key or partitions
 * again.
 */
record RebuildTable(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "table rebuild",
        "--warehouse DIRECTORY --table NAME",
        "Rewrite a table with other columns, types, key or partitions",
        TableOptions.and(
            Flag.RECIPE,
            Flag.STEP,
            Flag.TYPE,
            Flag.PRIMARY_KEY,
            Flag.PARENT_KEY,
            Flag.ORDER_BY,
            Flag.PARTITION_BY,
            Flag.PROFILE,
            Flag.ALLOW,
            Flag.MAX_NULL_DENSITY,
            Flag.NO_DATES,
            Flag.NORMALIZE_TIMES,
            Flag.COMPRESSION,
            Flag.TABLE_PROPERTY,
            Flag.DRY_RUN,
            Flag.REPORT,
            Flag.VERBOSE,
            Flag.QUIET,
            Flag.SHOW_VALUES,
            Flag.THREADS),
        List.of(
            "joist table rebuild --warehouse lake --table shop.orders --type id=json --dry-run",
            "joist table rebuild --warehouse lake --table shop.orders --partition-by 'bucket(4, id)'"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    Tables.checkHasNoInput(arguments, usage());
    CommandContext context =
        new CommandContext(arguments, terminal, engine, Input.builder().build());
    Result result =
        TableOptions.loader(arguments).converter(context.converter()).build().table().rebuild();
    context.texts().report(result, /* mainProduct= */ false);
    if (result.ok() && !arguments.has(Flag.QUIET)) {
      LoadSummary summary = LoadSummary.of(result);
      boolean dryRun = arguments.has(Flag.DRY_RUN);
      String outcome =
          (dryRun ? "would rebuild " : "rebuilt ")
              + Words.count(result.rows().orElseThrow().kept(), "row")
              + " of "
              + summary.table()
              + Tables.newColumns(summary)
              + Tables.changedColumns(summary, dryRun);
      terminal.err().print(Quoting.printable(outcome) + "\n");
    }
    return result.ok();
  }
}
