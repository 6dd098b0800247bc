package dev.joist.recipe.deletion;

import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns records into deletions: those that meet {@code --delete-when}, and under {@code
 * --parent-key} those that make no row. A deletion is not stored. Instead it removes the earlier
 * rows with its key.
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
   * @param condition null if there is none
   * @param parentKey if not empty, a record that has this key but makes no row becomes a tombstone
   *     too
   * @param kept the fields that a tombstone keeps, such as the key's
   */
  public static Reshaper after(
      Reshaper recipe,
      @Nullable String condition,
      List<FieldPath> parentKey,
      List<FieldPath> kept) {
    List<RecipeText> texts =
        recipe instanceof Program program
            ? ((RecipeParser.Source) program.source()).recipes()
            : List.of();
    return RecipeParser.parse(new RecipeParser.Source(texts, condition, parentKey, kept));
  }
}
