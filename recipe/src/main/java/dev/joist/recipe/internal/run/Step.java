package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.PathPattern;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One compiled step of a recipe, such as {@code drop a.b}. A step is shared between threads, so it
 * must keep no state between calls.
 */
public interface Step {
  /**
   * What a step does to whether a field exists. The step either has no effect on that, removes the
   * field, or may create the field.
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

  /**
   * Returns what is left of a row for which {@link #apply} gives none, to take a parent key from;
   * null if the row was no record at all.
   */
  default @Nullable Value remainsOf(Value row) {
    return row;
  }

  /**
   * Returns whether a {@code null} in place of a record means something to this step, and is to be
   * passed over.
   */
  default boolean passesOverNulls() {
    return false;
  }

  /**
   * Returns whether this step is a {@code drop}, which must keep the fields that it names out of
   * the output.
   */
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

  /**
   * Returns where this step puts a field, if its type stays as it is. Returns empty if the step may
   * remove the field or change its values. Changing only something inside the field does not count.
   */
  default Optional<FieldPath> destinationOf(FieldPath field) {
    return target().isRoot() || PathPattern.of(target()).covers(field)
        ? Optional.empty()
        : Optional.of(field);
  }

  /** Returns the type of this field's values after this step, if the step casts them. */
  default Optional<Type> castOf(FieldPath field) {
    return Optional.empty();
  }

  /** Returns the field path that an error message names when this step fails. */
  default FieldPath target() {
    return FieldPath.ROOT;
  }

  /**
   * Lets a step that decides the order of columns, such as {@code select}, record that order in
   * {@code keyOrder}. The map goes from an object's path to its keys in column order. This method
   * is called once per step, in recipe order, when the recipe is compiled.
   */
  default void order(Map<FieldPath, List<String>> keyOrder) {}
}
