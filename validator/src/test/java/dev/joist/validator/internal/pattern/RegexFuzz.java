package dev.joist.validator.internal.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

/**
 * Fuzz target: any text either is refused with an {@link IllegalArgumentException}, or compiles to
 * a pattern that matches without throwing.
 */
public final class RegexFuzz {
  private RegexFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Regex regex;
    try {
      regex = Regex.of(text);
    } catch (IllegalArgumentException refused) {
      assertEquals(IllegalArgumentException.class, refused.getClass());
      return;
    }
    assertTrue(Regex.isPattern(text));
    boolean unused = regex.isFoundIn(text);
  }
}
