package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;

/** Says which findings are only warnings. */
@FunctionalInterface
public interface Allowance {
  Allowance NONE = (rule, path) -> false;

  boolean allows(RuleDoc rule, FieldPath path);

  /** Returns whether the user allowed a rule everywhere by its name, and not through a profile. */
  default boolean allowsByName(RuleDoc rule) {
    return false;
  }
}
