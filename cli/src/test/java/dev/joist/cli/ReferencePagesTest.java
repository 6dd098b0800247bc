package dev.joist.cli;

import dev.joist.cli.internal.options.ConfigSchema;
import dev.joist.inference.RuleDoc;
import dev.joist.validator.Rules;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * Generates the reference of the rules and of joist.yaml, and fails if a page in the docs differs.
 */
class ReferencePagesTest {
  @Test
  void theReferenceOfTheRulesIsCurrent() throws IOException {
    assertEndsIn(Path.of("../docs/rules.md"), "the rules", reference());
  }

  @Test
  void theReferenceOfTheConfigFileIsCurrent() throws IOException {
    assertEndsIn(Path.of("../docs/config.md"), "the options", "\n" + ConfigSchema.table());
  }

  private static void assertEndsIn(Path file, String source, String generated) throws IOException {
    String marker =
        "<!-- The rest is generated from " + source + ": mvn verify -Djoist.updateDocs -->\n";
    GeneratedFiles.assertEndsIn(file, marker, generated);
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
