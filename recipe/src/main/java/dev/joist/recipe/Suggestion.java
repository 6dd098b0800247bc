package dev.joist.recipe;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.FailedCheckException;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.recipe.internal.suggest.Suggester;
import dev.joist.validator.Validator;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.output.Target;
import java.util.Optional;

/**
 * A recipe with which an input passes the strict profile, and loses no value.
 *
 * @param recipe its commented text; empty if no recipe can make the input pass
 * @param result the verdict on the input under that recipe, or on what stands in the way of one
 */
public record Suggestion(Optional<String> recipe, Result result) {
  /**
   * Returns the recipe's text.
   *
   * @throws FailedCheckException if no recipe can make the input pass
   */
  public String orThrow() {
    result.orThrow();
    return recipe.orElseThrow();
  }

  /** Reads the input, several times if one cure uncovers another fault, and writes the recipe. */
  @CheckReturnValue
  public static Suggestion of(Input input) {
    return of(input, Validator.strict());
  }

  /** Like {@link #of(Input)}, but cures only what this validator finds in error. */
  @CheckReturnValue
  public static Suggestion of(Input input, Validator validator) {
    Suggester.Outcome outcome =
        new Suggester(ValidatorSettings.of(validator).checkFor(Target.ANY))
            .suggest(Feed.of(input).sources());
    return new Suggestion(outcome.recipe(), outcome.result());
  }
}
