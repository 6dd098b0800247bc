package dev.joist.cli.internal.commands;

import dev.joist.core.text.Words;
import dev.joist.iceberg.LoadSummary;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.util.Optional;

/** Says what a load did. */
final class LoadOutcome {
  private LoadOutcome() {}

  /**
   * Returns the line that sums up a load. Returns empty if the load was refused whole, which its
   * errors say.
   */
  static Optional<String> of(Result result, boolean dryRun) {
    LoadSummary summary = LoadSummary.of(result);
    if (!result.ok() && summary.filesLeftOut().isEmpty()) {
      return Optional.empty();
    }
    String done =
        summary.filesLoaded() == 0
            ? (summary.filesLeftOut().isEmpty() ? "nothing new for " : "nothing to load into ")
                + summary.table()
            : (dryRun ? "would load " : "loaded ")
                + Words.count(result.rows().orElseThrow().kept(), "row")
                + " into "
                + summary.table()
                + Tables.newColumns(summary);
    return Optional.of(
        done
            + Tables.changedColumns(summary, dryRun)
            + files("skipped", summary.filesSkipped())
            + files(dryRun ? "would leave out" : "left out", summary.filesLeftOut().size()));
  }

  /**
   * Writes a load's reports. If that fails after a commit, the error says so. Otherwise a caller
   * might assume that the load failed, send the same input stream again, and so load it twice.
   */
  static void report(Result result, Runnable writer) {
    try {
      writer.run();
    } catch (JoistException e) {
      throw !hasCommitted(result)
          ? e
          : new JoistException(e.template() + "; the load itself is committed", e);
    }
  }

  private static String files(String verb, int count) {
    return count == 0 ? "" : "; " + verb + " " + Words.count(count, "file");
  }

  private static boolean hasCommitted(Result result) {
    return result
            .section(LoadSummary.class)
            .filter(summary -> summary.snapshot().isPresent())
            .isPresent()
        || result.parts().stream()
            .flatMap(part -> part.result().stream())
            .anyMatch(LoadOutcome::hasCommitted);
  }
}
