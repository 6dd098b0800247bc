package dev.joist.recipe.internal.run;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.RuleProvider;
import java.util.List;

/**
 * Documents the validation rule {@code recipe}, which a record breaks when a recipe step fails on
 * it.
 */
public final class RecipeRule implements RuleProvider {

  public static final RuleDoc DOC =
      new RuleDoc(
          "recipe",
          "a step of the recipe fails on a record",
          "When a step cannot compute a value, Joist never writes a null or a rounded value in its place.",
          "change the step or condition, or the data that it is given",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"id\": \"seven\"}", "{\"id\": \"7\"}", "--recipe samples/id.recipe"));

  @Override
  public List<RuleDoc> rules() {
    return List.of(DOC);
  }
}
