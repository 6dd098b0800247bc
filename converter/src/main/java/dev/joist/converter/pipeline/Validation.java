package dev.joist.converter.pipeline;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.sink.Write;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run in this process that reads and checks an input, and writes nothing. */
public final class Validation {
  private Validation() {}

  /** Does the work of {@link Engine#validate}. */
  public static Verdict run(
      ConversionOptions options,
      Check check,
      Workspace workspace,
      Feed feed,
      @Nullable StoredTable table)
      throws IOException {
    try (Passes passes = passesOver(feed, options, check, workspace);
        HeldRows<Write> rows =
            new HeldRows<>(
                options,
                check,
                passes,
                workspace,
                options.expectations().wanted(),
                /* sink= */ null,
                () -> table)) {
      HeldRows.complete(
          Map.of(rows, scan(passes, rows)), /* othersPass= */ true, passes, rows::takeAgain);
      return rows.verdict();
    }
  }

  /** Does the work of {@link Engine#gather}. */
  public static ScannedRows gather(
      ConversionOptions options, Check check, Workspace workspace, Feed feed, Wanted wanted)
      throws IOException {
    try (Passes passes = passesOver(feed, options, check, workspace)) {
      HeldRows<Write> rows =
          new HeldRows<>(options, check, passes, workspace, wanted, /* sink= */ null, () -> null);
      try {
        return rows.forOthers(scan(passes, rows));
      } catch (IOException | RuntimeException e) {
        rows.close();
        throw e;
      }
    }
  }

  private static Passes passesOver(
      Feed feed, ConversionOptions options, Check check, Workspace workspace) {
    return new Passes(check.scan(), workspace, feed, /* mayReread= */ options.layout().hasKey());
  }

  private static Evidence scan(Passes passes, HeldRows<Write> rows) throws IOException {
    return passes
        .first((chunk, scan) -> rows.take(chunk, scan.soFar(), !HeldRows.willFail(scan.evidence())))
        .evidence();
  }
}
