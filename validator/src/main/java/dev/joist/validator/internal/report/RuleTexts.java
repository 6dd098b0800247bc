package dev.joist.validator.internal.report;

import dev.joist.core.text.Words;
import dev.joist.inference.RuleDoc;
import java.util.List;

/** Formats the descriptions of rules for {@code joist explain}. */
public final class RuleTexts {
  /** What to say of a rule that must be allowed by its name. */
  public static final String NOT_LENIENT = "The lenient profile does not allow this rule.";

  private static final int NAME_WIDTH = 18;

  private RuleTexts() {}

  public static String overview(List<RuleDoc> rules) {
    StringBuilder out = new StringBuilder();
    for (RuleDoc rule : rules) {
      out.append(Words.hanging(rule.name(), NAME_WIDTH, summary(rule)));
    }
    return out + "\nFor a rule's reason, examples and remedies: joist explain RULE\n";
  }

  /** Returns the first sentence of a rule's condition. The sentences after it give details. */
  public static String summary(RuleDoc rule) {
    return rule.firesWhen().split("\\. ", 2)[0];
  }

  public static String explanation(RuleDoc rule) {
    String options = rule.example().options();
    String under = options.isEmpty() ? "" : ", with " + options;
    String allowed =
        rule.canBeAllowed()
            ? "Or "
                + rule.ifAllowed()
                + " with --allow "
                + rule.name()
                + ", or for one field with --allow "
                + rule.name()
                + ":PATH."
                + (rule.is(RuleDoc.Tag.BY_NAME_ONLY) ? " " + NOT_LENIENT : "")
            : rule.is(RuleDoc.Tag.WARNING)
                ? "It is only ever a warning."
                : "It can never be allowed.";
    return Words.hanging("", 0, rule.name() + " fires when " + rule.firesWhen() + ".")
        + "\n"
        + Words.hanging("", 0, rule.reason())
        + "\nBad"
        + under
        + ":\n"
        + rule.example().bad().indent(4)
        + "\nGood:\n"
        + rule.example().good().indent(4)
        + "\n"
        + Words.hanging("", 0, "To fix it, " + rule.remedy() + ". " + allowed);
  }
}
