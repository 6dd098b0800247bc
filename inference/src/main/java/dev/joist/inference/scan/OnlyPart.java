package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import java.util.List;
import java.util.Optional;

/**
 * Keeps just one part's rows of those that a reshaper makes, for a part that must be read by
 * itself.
 */
public record OnlyPart(Reshaper all, FieldPath field, SplitValue value) implements Reshaper {
  @Override
  public Optional<Reshaped> apply(
      Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
    return all.apply(tape, records, from, faults, mostWeight)
        .map(
            made -> {
              Records own = new Records();
              for (int row = 0; row < made.rows().count(); row++) {
                int token = SplitBy.find(tape, made.rows().token(row), field);
                if (SplitBy.isScalar(tape, token) && SplitValue.of(tape, token).equals(value)) {
                  own.add(made.rows(), row);
                }
              }
              return new Reshaped(own, /* filtered= */ 0, made.used(), made.weight());
            });
  }

  /** The run of the whole input reports those paths. */
  @Override
  public List<Finding> unused(PathUse used) {
    return List.of();
  }

  @Override
  public List<String> keyOrder(FieldPath object) {
    return all.keyOrder(object);
  }

  @Override
  public Reshaper then(Reshaper next) {
    return new OnlyPart(all.then(next), field, value);
  }

  @Override
  public Optional<String> recipeHash() {
    return all.recipeHash();
  }

  @Override
  public boolean includesRecipes(String hash) {
    return all.includesRecipes(hash);
  }

  @Override
  public boolean needsLines() {
    return all.needsLines();
  }

  @Override
  public boolean passesOverNulls() {
    return all.passesOverNulls();
  }
}
