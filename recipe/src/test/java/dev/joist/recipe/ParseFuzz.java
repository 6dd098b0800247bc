package dev.joist.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.json.JsonFile;
import dev.joist.core.text.Quoting;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.util.Optional;

/**
 * Checks that the {@code parse} step accepts exactly the texts that the input parser accepts, and
 * gives the same values.
 */
public final class ParseFuzz {
  private static final Recipe PARSE = Recipe.parse("parse v");
  private static final Recipe NOTHING = Recipe.parse("where true");
  private static final Validator ONE_THREAD = Validator.builder().threads(1).build();

  private ParseFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, UTF_8);

    Optional<String> inPlace =
        rows(NOTHING, "[{\"v\":\n" + text + "\n}]").filter(row -> isOneValue(text));
    assertEquals(
        inPlace.map(ParseFuzz::withPlainZero),
        rows(PARSE, "{\"v\":" + Quoting.json(text) + "}").map(ParseFuzz::withPlainZero),
        text);
  }

  /**
   * Returns whether the text is a single JSON value. Text such as <code>1,"w":2</code> is not,
   * although it parses when pasted into an object.
   */
  private static boolean isOneValue(String text) {
    try {
      JsonFile.parse("", text.getBytes(UTF_8), IllegalArgumentException::new);
      return true;
    } catch (IllegalArgumentException several) {
      return false;
    }
  }

  /** Replaces -0 with 0, since the two are the same integer. */
  private static String withPlainZero(String row) {
    return row.replace("-0", "0");
  }

  private static Optional<String> rows(Recipe recipe, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    return recipe.reshape(Samples.json(input), out, ONE_THREAD).ok()
        ? Optional.of(out.toString(UTF_8))
        : Optional.empty();
  }
}
