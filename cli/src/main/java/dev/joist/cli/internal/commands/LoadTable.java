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
import dev.joist.core.text.Words;
import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Caller;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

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
    Consumer<Result> report =
        result -> {
          try {
            job.texts().report(result, /* mainProduct= */ false);
          } catch (JoistException e) {
            // Writing the report failed. If the load committed a snapshot, say so in the error.
            // Otherwise a caller might assume that the load failed, send the same input stream
            // again, and so load it twice.
            throw LoadSummary.of(result).snapshot().isEmpty()
                ? e
                : new JoistException(e.template() + "; the load itself is committed", e);
          }
          if (result.ok() && !arguments.has(Flag.QUIET)) {
            terminal
                .err()
                .print(Quoting.printable(outcome(result, arguments.has(Flag.DRY_RUN))) + "\n");
          }
        };
    if (pause.isPresent()) {
      return follow(
          builder.converter(job.converter()).build(), job.input(), pause.get(), report, terminal);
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
    report.accept(result);
    return result.ok();
  }

  @SuppressWarnings("try") // The Termination is never referenced: it only has to be open.
  private static boolean follow(
      Loader loader, Input input, Duration pause, Consumer<Result> report, Terminal terminal) {
    Loader.Listener listener =
        new Loader.Listener() {
          @Override
          public void loaded(Result result) {
            // SIGTERM or SIGINT may interrupt this thread just as a load finishes. That load must
            // still be reported, so write the report despite the interrupt.
            Interrupts.runDespite(() -> report.accept(result));
          }

          @Override
          public void away(JoistException cause) {
            terminal
                .err()
                .print(
                    "joist: "
                        + Quoting.printable(cause.messageFor(Caller.COMMAND))
                        + "; trying again\n");
          }

          @Override
          public void waiting(String cause) {
            terminal.err().print("joist: " + Quoting.printable(cause) + "; waiting\n");
          }
        };
    try (Termination signals = new Termination()) {
      Result failed = loader.follow(input, pause, listener);
      Interrupts.runDespite(() -> report.accept(failed));
      return false;
    } catch (CancellationException stopped) {
      return true;
    }
  }

  private static String outcome(Result result, boolean dryRun) {
    LoadSummary summary = LoadSummary.of(result);
    String skipped =
        summary.filesSkipped() == 0
            ? ""
            : "; skipped " + Words.count(summary.filesSkipped(), "file");
    if (summary.filesLoaded() == 0) {
      return "nothing new for "
          + summary.table()
          + Tables.changedColumns(summary, dryRun)
          + skipped;
    }
    return (dryRun ? "would load " : "loaded ")
        + Words.count(result.rows().orElseThrow().kept(), "row")
        + " into "
        + summary.table()
        + Tables.newColumns(summary)
        + Tables.changedColumns(summary, dryRun)
        + skipped;
  }
}
