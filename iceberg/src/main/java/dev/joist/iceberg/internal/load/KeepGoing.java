package dev.joist.iceberg.internal.load;

import dev.joist.converter.layout.LayoutFit;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.IOException;
import java.util.Optional;

/**
 * Implements {@code --keep-going}: plans a load again and again, each time without the files that
 * made it fail.
 */
final class KeepGoing {
  private KeepGoing() {}

  /**
   * Returns the change that loads as many of the ready files as can pass together.
   *
   * @param planner plans to load all ready files of an input that are new
   * @param load checks a plan's input and writes its files, or returns a {@link Refusal}
   */
  static TableChange<Result> run(
      LoadInput found,
      IOFunction<LoadInput, LoadPlan> planner,
      IOFunction<LoadPlan, TableChange<Result>> load)
      throws IOException {
    try {
      return leavingOutErrors(found, planner, load);
    } catch (JoistException e) {
      // A key or partition field of a type that does not suit is normally a wrong option. But in a
      // new table, one file may have given the field that type.
      Optional<LeftOutFiles> unfit =
          LayoutFit.hasThrown(e)
              ? FaultyFiles.unfitForLayout(planner.apply(found))
              : Optional.empty();
      return leavingOutErrors(found.without(unfit.orElseThrow(() -> e)), planner, load);
    }
  }

  private static TableChange<Result> leavingOutErrors(
      LoadInput found,
      IOFunction<LoadInput, LoadPlan> planner,
      IOFunction<LoadPlan, TableChange<Result>> load)
      throws IOException {
    LoadInput rest = found;
    TableChange<Result> change = load.apply(planner.apply(rest));
    while (change instanceof Refusal refusal && refusal.plan().backlog().size() > 0) {
      rest = rest.without(FaultyFiles.of(refusal));
      change = load.apply(planner.apply(rest));
    }
    return change;
  }
}
