package dev.joist.inference.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the examples in the pages of the manual, for tests to run. */
public final class Manual {
  private Manual() {}

  /** Returns the text of a page in {@code docs}, such as {@code tutorial.md}. */
  public static String page(String name) throws IOException {
    return Files.readString(Path.of("../docs", name));
  }

  /** Returns a page's section, from its second-level heading up to the next such heading. */
  public static String section(String page, String heading) throws IOException {
    String text = page(page);
    return text.substring(text.indexOf("\n## " + heading + "\n")).split("(?<=.)\n+## ", 2)[0];
  }

  /** Returns the code blocks whose language matches a pattern, with continued lines joined. */
  public static List<String> blocks(String markdown, String language) {
    return Pattern.compile("(?ms)^```(?:" + language + ")\n(.*?)^```")
        .matcher(markdown)
        .results()
        .map(block -> block.group(1).replace("\\\n", ""))
        .toList();
  }

  /** Returns the first code block in a language, and fails if there is none. */
  public static String firstBlock(String markdown, String language) {
    List<String> blocks = blocks(markdown, language);
    assertFalse(blocks.isEmpty(), "no block of " + language);
    return blocks.get(0);
  }
}
