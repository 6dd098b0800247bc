package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Map;

/**
 * One compiled step of a recipe, such as {@code drop a.b}. A step is shared between threads, so it
 * must keep no state between calls.
 */
public interface Step {
  /**
   * What a step does to a field's presence: leaves it as it is, removes the field, or may create
   * it.
   */
  enum Effect {
    LEAVES,
    REMOVES,
    MAY_MAKE
  }

  /**
   * Applies this step to a row, and returns the resulting rows: usually one, none if the row is
   * filtered out, or several for {@code unnest}. The list may build its rows lazily.
   *
   * @throws dev.joist.recipe.internal.value.StepFailure if the step cannot be applied to this row
   */
  List<Value> apply(Value row, Context context);

  /** Returns whether this step is a {@code drop}, whose paths must not reach the output. */
  default boolean removesItsPaths() {
    return false;
  }

  /**
   * Returns whether this step names exactly this field as its destination, as {@code set} and
   * {@code rename} do.
   */
  default boolean sets(FieldPath field) {
    return false;
  }

  default Effect effectOn(FieldPath field) {
    return Effect.MAY_MAKE;
  }

  /** Returns the path at which a failure of this step is reported. */
  default FieldPath target() {
    return FieldPath.ROOT;
  }

  /**
   * Updates {@code keyOrder}, a map from an object's path to its keys in column order, if this step
   * fixes or changes that order. Called once per step, in recipe order, at compile time.
   */
  default void order(Map<FieldPath, List<String>> keyOrder) {}
}
