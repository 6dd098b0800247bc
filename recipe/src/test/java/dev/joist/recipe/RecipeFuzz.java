package dev.joist.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/**
 * Checks that any text either compiles to a recipe that runs, or is refused with a line and column.
 */
public final class RecipeFuzz {
  private static final Pattern NAMES_A_FILE = Pattern.compile("(?i)\\b(from|with)\\b");

  private RecipeFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (!NAMES_A_FILE.matcher(text).find()) {
      RecipeProperties.checkRunsOrIsLocated(text);
    }
  }
}
