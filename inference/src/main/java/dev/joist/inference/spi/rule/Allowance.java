package dev.joist.inference.spi.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;

/** Says which violations are only warnings. */
@FunctionalInterface
public interface Allowance {
  Allowance NONE = (rule, path) -> false;

  boolean allows(RuleDoc rule, FieldPath path);

  /** Returns whether the lenient profile allows a rule that can be allowed. */
  default boolean isLenientOn(RuleDoc rule) {
    return true;
  }
}
