package dev.joist.cli;

import dev.joist.cli.internal.options.ConfigSchema;
import dev.joist.inference.RuleDoc;
import dev.joist.validator.Rules;
import dev.joist.validator.internal.report.RuleTexts;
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
        new StringBuilder("\n| Rule | Fires when | If you allow it, Joist will |\n|---|---|---|\n");
    Rules.all().forEach(rule -> table.append(row(rule)));
    Rules.all().forEach(rule -> table.append(section(rule)));
    return table.toString();
  }

  private static String row(RuleDoc rule) {
    return String.format(
        "| [`%s`](#%1$s) | %s%s | %s |\n",
        rule.name(),
        RuleTexts.summary(rule),
        rule.is(RuleDoc.Tag.DRILL) ? ", under `--profile drill`" : "",
        rule.canBeAllowed()
            ? rule.ifAllowed() + (rule.is(RuleDoc.Tag.BY_NAME_ONLY) ? " (†)" : "")
            : rule.is(RuleDoc.Tag.WARNING) ? "*always a warning*" : "*cannot be allowed*");
  }

  private static String section(RuleDoc rule) {
    String options = rule.example().options();
    return """

        ## %s

        This rule fires when %s.

        %s

        To fix it, %s.%s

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
            rule.firesWhen(),
            rule.reason(),
            rule.remedy(),
            rule.is(RuleDoc.Tag.BY_NAME_ONLY) ? " " + RuleTexts.NOT_LENIENT : "",
            options.isEmpty() ? "" : ", with `" + options + "`",
            rule.example().bad(),
            rule.example().good());
  }
}
