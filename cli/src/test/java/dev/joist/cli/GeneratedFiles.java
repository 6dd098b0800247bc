package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Checks files that are generated from the code and kept in the repository. Under {@code
 * -Djoist.updateDocs}, each file is first written again.
 */
public final class GeneratedFiles {
  private GeneratedFiles() {}

  /** Asserts that all of a file is the generated text. */
  public static void assertIs(Path file, String generated) throws IOException {
    if (System.getProperty("joist.updateDocs") != null) {
      Files.writeString(file, generated);
    }
    assertEquals(generated, Files.readString(file), "run mvn verify -Djoist.updateDocs");
  }

  /** Asserts that the rest of a file, after a marker, is the generated text. */
  public static void assertEndsIn(Path file, String marker, String generated) throws IOException {
    String text = Files.readString(file);
    assertIs(file, text.substring(0, text.indexOf(marker)) + marker + generated);
  }
}
