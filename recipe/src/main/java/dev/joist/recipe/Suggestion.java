package dev.joist.recipe;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.FailedCheckException;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.recipe.internal.suggest.Suggester;
import dev.joist.validator.Validator;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.output.Target;
import java.util.Optional;

/**
 * A generated {@link Recipe}: a list of steps that reshape an input's records so that they pass
 * strict validation without losing a value. It also unwraps the values of MongoDB and DynamoDB
 * exports, and gives times their type.
 *
 * @param recipe the recipe's text, with comments; empty if no recipe can make the input pass
 * @param result the result of validating the input with that recipe; if there is no recipe, a
 *     result whose errors show why
 * @param records the path to give to {@link Input.Builder#records} with the recipe, if each file of
 *     the input is one object around its records
 */
public record Suggestion(Optional<String> recipe, Result result, Optional<FieldPath> records) {
  /**
   * Returns the recipe's text.
   *
   * @throws FailedCheckException if no recipe can make the input pass
   */
  public String orThrow() {
    result.orThrow();
    return recipe.orElseThrow();
  }

  /**
   * Suggests a recipe for an input. The input is read several times, since fixing one error can
   * uncover another.
   */
  @CheckReturnValue
  public static Suggestion of(Input input) {
    return of(input, Validator.strict());
  }

  /** Like {@link #of(Input)}, but fixes only what the given validator reports as an error. */
  @CheckReturnValue
  public static Suggestion of(Input input, Validator validator) {
    Suggester.Outcome outcome =
        new Suggester(ValidatorSettings.of(validator).checkFor(Target.ANY))
            .suggest(Feed.of(input).sources());
    return new Suggestion(outcome.recipe(), outcome.result(), outcome.records());
  }
}
