package dev.joist.validator.spi;

import dev.joist.inference.RuleDoc;
import java.util.Optional;

/** The rules that only a recipe can bring about. */
public final class RecipeRules {
  private static final String OPTIONS = "--recipe samples/id.recipe";

  public static final RuleDoc RECIPE =
      new RuleDoc(
          "recipe",
          "a step of the recipe fails on a record",
          "Joist never puts a null or a rounded value in place of one that it could not work out.",
          "change the step, or the data that it is given",
          Optional.empty(),
          new RuleDoc.Example("{\"id\": \"seven\"}", "{\"id\": \"7\"}", OPTIONS));

  public static final RuleDoc UNUSED_PATH =
      new RuleDoc(
          "unused-path",
          "a path of the recipe or of --type matches nothing in the whole input; it is a warning, unless it is to be dropped and a key beside it is nearly spelled the same",
          "Such a path is often misspelled, and then does nothing. A misspelled drop would publish what it was to remove, so the lenient profile does not allow that.",
          "check the path's spelling",
          Optional.of("keep the other key"),
          new RuleDoc.Example("{\"number\": \"7\"}", "{\"id\": \"7\"}", OPTIONS));

  private RecipeRules() {}
}
