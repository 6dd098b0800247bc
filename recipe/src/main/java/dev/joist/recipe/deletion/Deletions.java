package dev.joist.recipe.deletion;

import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import java.util.List;

/**
 * Implements {@code --delete-when}, which marks the records that ask for their key to be deleted
 * from a table.
 */
public final class Deletions {
  private Deletions() {}

  /**
   * Returns a reshaper that runs {@code recipe}, then turns each row for which {@code condition} is
   * true into a tombstone: a row that only names a key to delete.
   *
   * @param recipe a compiled recipe, or {@link Reshaper#NONE}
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
