package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.Verdict;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.inference.Result;
import java.util.Optional;

/** The outcome of a load whose input has an error. There is nothing to commit. */
record Refusal(LoadPlan plan, Verdict verdict) implements TableChange<Result> {
  @Override
  public Result receipt() {
    return new LoadReport(plan).refused(verdict.result());
  }

  @Override
  public boolean isEmpty() {
    return true;
  }

  @Override
  public void stage(PinnedTransaction attempt) {}

  @Override
  public Optional<Result> findIn(TableState table) {
    return Optional.of(receipt());
  }
}
