package dev.joist.cli.internal.commands;

import dev.joist.core.text.Words;
import dev.joist.iceberg.LoadSummary;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what a load did. */
final class LoadOutcome {
  private LoadOutcome() {}

  /**
   * Returns the lines that sum up a load: one for each table that a split load changed, and one for
   * the whole. There are none if the load was refused whole, which its errors say.
   */
  static List<String> of(Result result, boolean dryRun) {
    List<String> lines = new ArrayList<>();
    result.parts().stream()
        .flatMap(part -> part.result().stream())
        .filter(part -> part.section(LoadSummary.class).isPresent())
        .forEach(part -> lines.addAll(of(part, dryRun)));
    result
        .section(LoadSummary.class)
        .flatMap(summary -> line(result, summary, dryRun))
        .ifPresent(lines::add);
    return lines;
  }

  private static Optional<String> line(Result result, LoadSummary summary, boolean dryRun) {
    boolean isSplit = !result.parts().isEmpty();
    if ((!result.ok() || (isSplit && summary.filesLoaded() == 0))
        && summary.filesLeftOut().isEmpty()) {
      return Optional.empty();
    }
    String done =
        summary.filesLoaded() == 0
            ? (summary.filesLeftOut().isEmpty() ? "nothing new for " : "nothing to load into ")
                + summary.table()
            : (dryRun ? "would load " : "loaded ")
                + Words.count(result.rows().orElseThrow().kept(), "row")
                + " into "
                + (isSplit
                    ? Words.count(result.parts().size(), "table")
                    : summary.table() + Tables.newColumns(summary));
    return Optional.of(
        done
            + (isSplit ? "" : Tables.changedColumns(summary, dryRun))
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
