package dev.joist.recipe.internal.syntax;

import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.Steps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles a recipe, step by step. */
public final class RecipeParser {
  private RecipeParser() {}

  /**
   * Compiles the text of a recipe that errors call {@code file}, and whose files lie beside that.
   */
  public static Program parse(Path file, String text) {
    Cursor cursor = new Cursor(file, text);
    List<Program.Line> lines = new ArrayList<>();
    while (cursor.nextStep()) {
      String place = file + ":" + cursor.location(cursor.position()).line();
      Steps.parse(cursor).ifPresent(step -> lines.add(new Program.Line(step, place)));
      if (!cursor.atEndOfStep()) {
        throw cursor.fault(
            cursor.position(),
            "the step should end here; a line that is indented continues the one above");
      }
    }
    return new Program(lines, cursor.mentioned(), cursor.files());
  }
}
