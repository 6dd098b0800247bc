package dev.joist.recipe.deletion;

import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import java.util.List;

/**
 * Implements the option {@code --delete-when CONDITION}. A record that meets the condition is not
 * stored. Instead it deletes the table row that has the same primary key.
 */
public final class Deletions {
  private Deletions() {}

  /**
   * Returns {@code recipe} with the delete condition added as its last step. A recipe is a list of
   * steps that transform each record into rows. The added step turns each row for which {@code
   * condition} is true into a tombstone. A tombstone is a request to delete the table row with the
   * same primary key.
   *
   * @param recipe a compiled recipe, or {@link Reshaper#NONE}
   * @param kept the fields that a tombstone keeps, such as the primary key's
   */
  public static Reshaper after(Reshaper recipe, String condition, List<FieldPath> kept) {
    List<RecipeText> texts =
        recipe instanceof Program program
            ? ((RecipeParser.Source) program.source()).recipes()
            : List.of();
    return RecipeParser.parse(new RecipeParser.Source(texts, condition, kept));
  }
}
