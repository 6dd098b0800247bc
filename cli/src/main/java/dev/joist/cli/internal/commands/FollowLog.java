package dev.joist.cli.internal.commands;

import dev.joist.cli.terminal.Terminal;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Caller;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Prints what {@code --follow} does. Each entry starts with its time. */
record FollowLog(TextOutputs texts, Terminal terminal, boolean quiet, HeapTrimmer heap)
    implements Loader.Listener {
  /** Tells a person at a terminal why nothing may happen for a while. A log gets no such entry. */
  void started(Duration pause) {
    if (terminal.err().watched() && !quiet) {
      print(
          Instant.now(),
          "following the input; a new file is loaded once it has not changed for "
              + Words.duration(pause));
    }
  }

  @Override
  public void loaded(Result result) {
    Instant now = Instant.now();
    // SIGTERM or SIGINT may interrupt this thread just as a load finishes. That load must still be
    // reported.
    Interrupts.runDespite(
        () -> {
          if (!quiet || !result.ok()) {
            List<String> lines = LoadOutcome.of(result, /* dryRun= */ false);
            (lines.isEmpty()
                    ? List.of(
                        "stopped, since a batch has errors; --keep-going would leave out their files")
                    : lines)
                .forEach(line -> print(now, line));
          }
          LoadOutcome.report(result, () -> texts.reportBatch(result, now));
        });
    heap.collectIfDue();
  }

  @Override
  public void away(JoistException cause) {
    print(Instant.now(), "joist: " + cause.messageFor(Caller.COMMAND) + "; trying again");
  }

  @Override
  public void waiting(String cause) {
    print(Instant.now(), "joist: " + cause + "; waiting");
  }

  private void print(Instant time, String entry) {
    terminal.err().print(PlainOutput.time(time) + " " + Quoting.printable(entry) + "\n");
  }
}
