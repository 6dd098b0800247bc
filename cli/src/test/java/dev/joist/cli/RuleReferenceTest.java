package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.RuleDoc;
import dev.joist.validator.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Generates the rule reference, and fails if the page in the docs differs. */
class RuleReferenceTest {
  private static final Path PAGE = Path.of("../docs/rules.md");
  private static final String MARKER =
      "<!-- The rest is generated from the rules: mvn verify -Djoist.updateDocs -->\n";

  @Test
  void theReferenceIsCurrent() throws IOException {
    String page = Files.readString(PAGE);
    String current = page.substring(0, page.indexOf(MARKER)) + MARKER + reference();
    if (System.getProperty("joist.updateDocs") != null) {
      Files.writeString(PAGE, current);
    }
    assertEquals(current, Files.readString(PAGE), "run mvn verify -Djoist.updateDocs");
  }

  private static String reference() {
    StringBuilder table =
        new StringBuilder("\n| Rule | Fires when | If allowed, Joist will |\n|---|---|---|\n");
    StringBuilder sections = new StringBuilder();
    for (RuleDoc rule : Rules.all()) {
      String options = rule.example().options();
      String under = options.isEmpty() ? "" : " (with `" + options + "`)";
      table.append(
          String.format(
              "| [`%s`](#%1$s) | %s%s | %s |\n",
              rule.name(),
              rule.firesWhen(),
              under,
              rule.canBeAllowed()
                  ? rule.ifAllowed()
                  : rule.is(RuleDoc.Tag.WARNING) ? "only ever a warning" : "never allowed"));
      sections.append(
          """

          ## %s

          %s To fix it, %s.

          Bad%s:

          ```text
          %s
          ```

          Good:

          ```text
          %s
          ```
          """
              .formatted(
                  rule.name(),
                  rule.reason(),
                  rule.remedy(),
                  under,
                  rule.example().bad(),
                  rule.example().good()));
    }
    return table.append(sections).toString();
  }
}
