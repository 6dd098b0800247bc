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
   * Returns whether the user explicitly allowed a rule for all paths. A rule that is allowed only
   * by a profile (a preset such as lenient) does not count.
   */
  default boolean allowsByName(RuleDoc rule) {
    return false;
  }

  /** Returns whether a run with warnings passes. Otherwise each warning is reported as an error. */
  default boolean toleratesWarnings() {
    return true;
  }
}
