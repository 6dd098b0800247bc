package dev.joist.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

/**
 * Checks that any text is either refused or parsed as a path that prints and parses back. Also
 * checks that a path with any text as its key prints and parses back.
 */
public final class PathFuzz {
  private PathFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    assertEquals(FieldPath.ROOT.key(text), FieldPath.parse(FieldPath.ROOT.key(text).toString()));
    FieldPath path;
    try {
      path = FieldPath.parse(text);
    } catch (JoistException refused) {
      return;
    }
    assertEquals(path, FieldPath.parse(path.toString()));
  }
}
