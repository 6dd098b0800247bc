package dev.joist.converter.pipeline;

import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.SplitValue;
import dev.joist.validator.Validator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a run splits its input.
 *
 * @param validators gives a part's validator from its name; null if all have the converter's
 * @param only the one part that the run is for; null if it is for all
 */
public record SplitSettings(
    FieldPath field, @Nullable Function<String, Validator> validators, @Nullable SplitValue only) {
  /** Throws unless a path or the name of a table has a place for each part's name. */
  public static void checkHasPlaceholder(String pattern, String example) {
    if (!pattern.contains(SplitValue.PLACEHOLDER)) {
      throw new JoistException(
          "with "
              + Option.SPLIT_BY
              + ", "
              + pattern
              + " needs "
              + SplitValue.PLACEHOLDER
              + " for the name of each part, as in "
              + example);
    }
  }
}
