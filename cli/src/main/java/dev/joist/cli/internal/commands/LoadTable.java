package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.OptionText;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.cli.terminal.Termination;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.iceberg.Loader;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.inference.Result;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * {@code joist load}: adds input to an Iceberg table, and skips any input that the table already
 * has.
 */
record LoadTable(Engine engine) implements Command {

  @Override
  public Usage usage() {
    return new Usage(
        "load",
        "INPUT... --warehouse DIRECTORY --table NAME",
        "Add what is new in the input to an Iceberg table",
        CheckOptions.and(
            Flag.COMPRESSION,
            Flag.WAREHOUSE,
            Flag.TABLE,
            Flag.CATALOG,
            Flag.CATALOG_PROPERTY,
            Flag.TABLE_PROPERTY,
            Flag.NO_RECIPE,
            Flag.REPLACE,
            Flag.BATCH_ID,
            Flag.DRY_RUN,
            Flag.KEEP_GOING,
            Flag.FOLLOW,
            Flag.EVERY),
        List.of(
            "joist load samples/orders.jsonl --warehouse lake --table shop.orders",
            "joist load samples/changes/day1.jsonl --warehouse lake --table shop.changes --primary-key id --order-by updated_at --dry-run"),
        Map.of(
            Flag.REJECTS,
            OptionText.of(
                "DIRECTORY",
                "Set bad records aside, and load the rest",
                "A bad record is malformed, or does not fit the table, the contract or a recipe. Each commit with such records adds one file to this directory.")));
  }

  @Override
  public boolean runsDataSets() {
    return true;
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    // A batch id stands for the input on the command line, so that is loaded by itself.
    if (arguments.runsDataSets()
        && arguments.has(Flag.BATCH_ID)
        && arguments.operands().isEmpty()) {
      throw new JoistException("--batch-id names one batch; name its input too");
    }
    return (arguments.runsDataSets() && !arguments.has(Flag.BATCH_ID))
        ? loadDataSets(arguments, terminal)
        : loadOne(arguments.ofOneDataSet(), terminal);
  }

  private boolean loadOne(Arguments arguments, Terminal terminal) {
    Loader.Builder builder = TableOptions.loader(arguments);
    Optional<Duration> pause = TableOptions.pause(arguments);
    CommandContext context = new CommandContext(arguments, terminal, engine);
    if (pause.isPresent()) {
      Loader loader = builder.converter(context.converter()).build();
      return follow(
          log -> loader.follow(context.job().input(), pause.get(), log),
          pause.get(),
          context,
          arguments,
          terminal);
    }
    Result result =
        context.run(
            (converter, input) -> {
              Loader loader = builder.converter(converter).build();
              return arguments
                  .one(Flag.BATCH_ID)
                  .map(batch -> loader.load(input, batch.text()))
                  .orElseGet(() -> loader.load(input));
            });
    LoadOutcome.report(result, () -> context.texts().report(result, /* mainProduct= */ false));
    printOutcome(result, arguments, terminal);
    return result.ok();
  }

  private boolean loadDataSets(Arguments arguments, Terminal terminal) {
    Optional<Duration> pause = TableOptions.pause(arguments);
    CommandContext context = CommandContext.ofDataSets(arguments, terminal, engine, Flag.TABLE);
    if (pause.isPresent()) {
      List<DataSet> dataSets =
          context.jobs().stream().map(job -> context.dataSetOf(job, Progress.NONE)).toList();
      return follow(
          log -> Loader.followAll(dataSets, pause.get(), log),
          pause.get(),
          context,
          arguments,
          terminal);
    }
    Result result = context.runAll(Loader::loadAll);
    LoadOutcome.report(result, () -> context.texts().report(result, /* mainProduct= */ false));
    for (Result.Part part : result.parts()) {
      part.result()
          .ifPresent(
              loaded -> printOutcome(loaded, context.jobOf(part.name()).arguments(), terminal));
    }
    return CommandContext.passed(result);
  }

  private static void printOutcome(Result result, Arguments arguments, Terminal terminal) {
    if (!arguments.has(Flag.QUIET)) {
      LoadOutcome.of(result, arguments.has(Flag.DRY_RUN))
          .forEach(outcome -> terminal.err().print(Quoting.printable(outcome) + "\n"));
    }
  }

  /**
   * Runs a loop that returns only with a batch that failed. Returns true if a signal ended it
   * instead.
   */
  @SuppressWarnings("try") // The Termination is never referenced: it only has to be open.
  private static boolean follow(
      Function<FollowLog, Result> loop,
      Duration pause,
      CommandContext context,
      Arguments arguments,
      Terminal terminal) {
    FollowLog log =
        new FollowLog(context.texts(), terminal, arguments.has(Flag.QUIET), new HeapTrimmer());
    try (Termination signals = new Termination()) {
      log.started(pause);
      log.loaded(loop.apply(log));
      return false;
    } catch (CancellationException stopped) {
      return true;
    }
  }
}
