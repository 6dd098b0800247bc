package dev.joist.recipe.deletion;

import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import java.util.List;

/** Finds the records that delete their key. */
public final class Deletions {
  private Deletions() {}

  /**
   * Returns a reshaper that, after a recipe or none, makes a tombstone of each row for which an
   * expression is true.
   *
   * @param kept the fields that a tombstone keeps
   */
  public static Reshaper after(Reshaper recipe, String condition, List<FieldPath> kept) {
    List<RecipeText> texts =
        recipe instanceof Program program
            ? ((RecipeParser.Source) program.source()).recipes()
            : List.of();
    return RecipeParser.parse(new RecipeParser.Source(texts, condition, kept));
  }
}
