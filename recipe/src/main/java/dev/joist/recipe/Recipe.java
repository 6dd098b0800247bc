package dev.joist.recipe;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.JsonLinesExport;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.Validator;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.output.Target;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * A list of steps, such as {@code drop} and {@code rename}, that reshape each JSON record before it
 * is validated. A record becomes zero, one or several output rows. A recipe is immutable, and safe
 * to share between threads.
 */
public final class Recipe {
  private final RecipeText text;
  private final Reshaper steps;

  private Recipe(RecipeText text) {
    steps = RecipeParser.parse(text);
    this.text = text;
  }

  /**
   * Reads a recipe file, and the lookup tables and Druid flatten specs that the recipe names.
   *
   * @throws JoistException if the recipe has no step, or has a mistake. For a mistake, the message
   *     gives the file and line.
   */
  public static Recipe read(Path file) {
    return new Recipe(RecipeText.read(file));
  }

  /**
   * Parses the text of a recipe. Relative file names in the text are resolved against the working
   * directory.
   */
  public static Recipe parse(String text) {
    return new Recipe(new RecipeText("recipe", text));
  }

  /**
   * Parses a recipe from its steps. Relative file names in them are resolved against {@code
   * directory}.
   */
  public static Recipe ofSteps(List<String> steps, Path directory) {
    return new Recipe(RecipeText.ofSteps(steps, directory));
  }

  /** Returns the files of the lookup tables and flatten specs that were read with this recipe. */
  public List<Path> files() {
    return text.files();
  }

  /**
   * Returns an input whose records are those of {@code input}, reshaped by this recipe. If {@code
   * input} already has a recipe, that recipe runs first. Errors and warnings still point at lines
   * of the original JSON.
   */
  @CheckReturnValue
  public Input applyTo(Input input) {
    return InputSettings.of(input).reshapedBy(steps);
  }

  /**
   * Applies this recipe to an input, and writes the result as JSON Lines. Nothing is written if a
   * recipe step fails, or if a record breaks a validation rule. Only the rules about a single
   * record, such as being well-formed JSON, are checked. Rules that compare records are not. The
   * stream is left open.
   *
   * @throws JoistException if the input cannot be read, or the stream cannot be written
   */
  @CheckReturnValue
  public Result reshape(Input input, OutputStream out) {
    return reshape(input, out, Validator.strict());
  }

  /**
   * Like {@link #reshape(Input, OutputStream)}, but uses the settings of the given validator: its
   * thread count, its progress reporting, and which rule violations it allows.
   */
  @CheckReturnValue
  public Result reshape(Input input, OutputStream out, Validator settings) {
    return JsonLinesExport.run(
        Feed.of(applyTo(input)), ValidatorSettings.of(settings).checkFor(Target.ANY), out);
  }
}
