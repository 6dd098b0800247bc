package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;

/**
 * Says which rules the user has allowed at which paths. An allowed finding is a warning instead of
 * an error.
 */
@FunctionalInterface
public interface Allowance {
  Allowance NONE = (rule, path) -> false;

  boolean allows(RuleDoc rule, FieldPath path);

  /**
   * Returns whether the user allowed a rule everywhere by its name, and not through a profile such
   * as lenient.
   */
  default boolean allowsByName(RuleDoc rule) {
    return false;
  }
}
