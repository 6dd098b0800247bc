package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parent key of a record of which the recipe makes no row, so that the record can still
 * replace its earlier rows. The key may be made by a later step than the one that left no row. So
 * the steps run again, on a row that none of them may drop.
 *
 * @param kept the key and the other fields that a tombstone needs
 * @param strip removes all but those from a row
 */
public record Childless(List<FieldPath> key, List<FieldPath> kept, UnaryOperator<Value> strip) {
  /**
   * Returns the record's tombstone, or empty if the record has no key.
   *
   * @param onStep is told the index of each step before it runs
   * @throws StepFailure if the record has a key, but a step fails on another field that the
   *     tombstone needs
   */
  Optional<Value> tombstoneOf(
      Value record, List<Program.Line> lines, Context context, IntConsumer onStep) {
    Value row = record;
    for (int index = 0; index < lines.size() && row != null; index++) {
      Step step = lines.get(index).step();
      onStep.accept(index);
      try {
        List<Value> made = step.apply(row, context);
        row = made.isEmpty() ? step.remainsOf(row) : made.get(0);
      } catch (StepFailure failure) {
        // A step that is meant for the children may well fail without one.
        if (changes(step, key)) {
          return Optional.empty();
        }
        if (changes(step, kept) && hasKey(row)) {
          throw failure;
        }
      }
    }
    return Optional.ofNullable(row).filter(this::hasKey).map(strip);
  }

  private boolean hasKey(@Nullable Value row) {
    return row != null && key.stream().allMatch(field -> RecipePath.hasValue(field, row));
  }

  private static boolean changes(Step step, List<FieldPath> fields) {
    return fields.stream().anyMatch(field -> !step.destinationOf(field).equals(Optional.of(field)));
  }
}
