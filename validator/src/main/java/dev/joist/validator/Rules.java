package dev.joist.validator;

import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import dev.joist.inference.RuleDoc;
import dev.joist.validator.internal.report.RuleTexts;
import dev.joist.validator.internal.rules.RuleSets;
import java.util.List;

/** Lists and explains every validation rule that Joist has. */
public final class Rules {
  private Rules() {}

  /** Returns all the rules, in the order in which the documentation lists them. */
  public static List<RuleDoc> all() {
    return RuleSets.docs();
  }

  /**
   * Returns the rule with this name.
   *
   * @throws JoistException if there is no such rule; the message suggests a similar name if there
   *     is one
   */
  public static RuleDoc named(String name) {
    return Names.choose("rule", name, all(), JoistException::new);
  }

  /** Returns one line about each rule, for a terminal. */
  public static String overview() {
    return RuleTexts.overview(all());
  }

  /** Returns a rule's reason, examples and remedies, for a terminal. */
  public static String explain(RuleDoc rule) {
    return RuleTexts.explanation(rule);
  }
}
