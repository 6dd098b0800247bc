package dev.joist.converter.pipeline;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.internal.arrange.Winners;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run in this process that reads and checks an input, and writes nothing. */
public final class Validation {
  private final ConversionOptions options;
  private final Passes passes;

  /** The winners of the first pass; empty without a key, or if that pass could not find them. */
  private Optional<Winners> winners = Optional.empty();

  private Validation(
      ConversionOptions options, Check check, Workspace workspace, Feed feed, Wanted wanted) {
    this.options = options;
    passes =
        new Passes(
            options, check, workspace, feed, wanted, /* mayReread= */ options.layout().hasKey());
  }

  /** Does the work of {@link Engine#validate}. */
  public static Verdict run(
      ConversionOptions options,
      Check check,
      Workspace workspace,
      Feed feed,
      @Nullable StoredTable table)
      throws IOException {
    Validation validation =
        new Validation(options, check, workspace, feed, options.expectations().wanted());
    try (Passes passes = validation.passes) {
      Evidence evidence = validation.scan();
      Verdict verdict = options.verdict(check, evidence);
      if (!options.layout().hasKey()) {
        return passes.expecting(verdict, Optional.empty(), table);
      }
      if (!verdict.ok() && validation.winners.isEmpty()) {
        return passes.expectingOfFailed(verdict, table);
      }
      Optional<Winners> winners = validation.winners(evidence);
      verdict = passes.expecting(verdict, winners, table);
      return verdict.with(
          options
              .layout()
              .counted(
                  verdict.result(),
                  evidence,
                  winners.orElseThrow().count(evidence),
                  Layout.Use.VALIDATION));
    }
  }

  /** Does the work of {@link Engine#gather}. */
  public static ScannedRows gather(
      ConversionOptions options, Check check, Workspace workspace, Feed feed, Wanted wanted)
      throws IOException {
    Validation validation = new Validation(options, check, workspace, feed, wanted);
    try {
      Evidence evidence = validation.scan();
      ScannedRows rows =
          validation.passes.rows(
              evidence,
              options.layout().hasKey() ? validation.winners(evidence) : Optional.empty());
      validation.passes.closeAllButRows();
      return rows;
    } catch (IOException | RuntimeException e) {
      validation.passes.close();
      throw e;
    }
  }

  private Evidence scan() throws IOException {
    if (!options.layout().hasKey()) {
      return passes.first((chunk, soFar) -> chunk.release());
    }
    try (Arrangement keys = passes.newArrangement()) {
      Evidence evidence =
          passes.first((chunk, soFar) -> keys.add(chunk, soFar.get(), /* columns= */ null));
      Type.Struct schema = (Type.Struct) passes.typesOf(evidence).type();
      if (!Passes.stopsStages(evidence)
          && keys.finish(schema, /* columns= */ null, ExistingKeys.NONE)
          && LayoutFit.hasUsableKeys(options.layout(), evidence, schema)) {
        winners = keys.winners();
      }
      return evidence;
    }
  }

  private Optional<Winners> winners(Evidence evidence) throws IOException {
    return winners.isPresent() ? winners : passes.findWinners(evidence);
  }
}
