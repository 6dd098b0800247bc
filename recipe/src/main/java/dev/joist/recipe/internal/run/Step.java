package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Map;

/** One line of a recipe, compiled. It is shared between threads, and keeps nothing of a record. */
public interface Step {
  /** What a step does to a field. */
  enum Effect {
    LEAVES,
    REMOVES,
    MAY_MAKE
  }

  /**
   * Returns what becomes of one row: itself, changed, or none, or several, made as they are read.
   */
  List<Value> apply(Value row, Context context);

  /** Returns whether the paths that it names must not reach the output. */
  default boolean removesItsPaths() {
    return false;
  }

  /** Returns whether it gives this very field a value by its name. */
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

  /** Notes how it fixes or changes the order of keys, by the path of their object. */
  default void order(Map<FieldPath, List<String>> keyOrder) {}
}
