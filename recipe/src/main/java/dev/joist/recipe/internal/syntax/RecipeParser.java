package dev.joist.recipe.internal.syntax;

import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.Steps;
import java.util.ArrayList;
import java.util.List;

/** Compiles a recipe, step by step. */
public final class RecipeParser {
  private RecipeParser() {}

  public static Program parse(RecipeText recipe) {
    Cursor cursor = new Cursor(recipe);
    List<Program.Line> lines = new ArrayList<>();
    while (cursor.nextStep()) {
      String place = recipe.name() + ":" + cursor.location(cursor.position()).line();
      int pathsBefore = cursor.mentioned().size();
      Steps.parse(cursor)
          .ifPresent(
              step ->
                  lines.add(
                      new Program.Line(
                          step, place, cursor.mentioned().stream().skip(pathsBefore).toList())));
      if (!cursor.atEndOfStep()) {
        throw cursor.fault(
            cursor.position(),
            "the step should end here; a line that is indented continues the one above");
      }
    }
    return new Program(lines, recipe);
  }
}
