package dev.joist.recipe;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.Reshaping;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.Validator;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.output.Target;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Steps that reshape each record before the rules see it. It is immutable, and safe to share
 * between threads.
 */
public final class Recipe {
  private final RecipeText text;
  private final Reshaper steps;

  private Recipe(RecipeText text) {
    steps = RecipeParser.parse(text);
    this.text = text;
  }

  /**
   * Reads a recipe, and the tables and specs that it names.
   *
   * @throws JoistException with the file and line of a fault, or if the recipe has no step
   */
  public static Recipe read(Path file) {
    return new Recipe(RecipeText.read(file));
  }

  /** Reads a recipe whose files, if it names any, lie in the working directory. */
  public static Recipe parse(String text) {
    return new Recipe(new RecipeText("recipe", text));
  }

  /** Returns the tables and specs that it was read with. */
  public List<Path> files() {
    return text.files();
  }

  /**
   * Returns the input that the recipe makes of another, after any recipe that the other has.
   * Findings still point at the source.
   */
  @CheckReturnValue
  public Input applyTo(Input input) {
    return InputSettings.of(input).reshapedBy(steps);
  }

  /**
   * Writes the reshaped records as JSON Lines, once all are known to pass the record rules and the
   * recipe. No other rule is checked. The stream is left open.
   *
   * @throws JoistException if the input cannot be read, or the stream cannot be written
   */
  @CheckReturnValue
  public Result reshape(Input input, OutputStream out) {
    return reshape(input, out, Validator.strict());
  }

  /**
   * Like {@link #reshape(Input, OutputStream)}, with the threads, progress and allowances of a
   * validator.
   */
  @CheckReturnValue
  public Result reshape(Input input, OutputStream out, Validator settings) {
    return Reshaping.run(
        Feed.of(applyTo(input)), ValidatorSettings.of(settings).checkFor(Target.ANY), out);
  }
}
