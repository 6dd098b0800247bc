package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.cli.terminal.Termination;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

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
        "Add what is new in the input to an Iceberg table, in one commit",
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
            "joist load samples/changes/day1.jsonl --warehouse lake --table shop.changes --primary-key id --order-by updated_at --dry-run"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    Loader.Builder builder = TableOptions.loader(arguments);
    Optional<Duration> pause = TableOptions.pause(arguments);
    CommandContext job = new CommandContext(arguments, terminal, engine);
    if (pause.isPresent()) {
      return follow(
          builder.converter(job.converter()).build(),
          job.input(),
          pause.get(),
          new FollowLog(job.texts(), terminal, arguments.has(Flag.QUIET), new HeapTrimmer()));
    }
    Result result =
        job.run(
            (converter, input) -> {
              Loader loader = builder.converter(converter).build();
              return arguments
                  .one(Flag.BATCH_ID)
                  .map(batch -> loader.load(input, batch.text()))
                  .orElseGet(() -> loader.load(input));
            });
    LoadOutcome.report(result, () -> job.texts().report(result, /* mainProduct= */ false));
    if (!arguments.has(Flag.QUIET)) {
      LoadOutcome.of(result, arguments.has(Flag.DRY_RUN))
          .ifPresent(outcome -> terminal.err().print(Quoting.printable(outcome) + "\n"));
    }
    return result.ok();
  }

  @SuppressWarnings("try") // The Termination is never referenced: it only has to be open.
  private static boolean follow(Loader loader, Input input, Duration pause, FollowLog log) {
    try (Termination signals = new Termination()) {
      log.loaded(loader.follow(input, pause, log));
      return false;
    } catch (CancellationException stopped) {
      return true;
    }
  }
}
