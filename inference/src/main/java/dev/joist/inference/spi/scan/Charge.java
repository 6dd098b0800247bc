package dev.joist.inference.spi.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Allowance;

/**
 * What a fault is of: the part of a finding that is known before any record is seen.
 *
 * @param advice what to change
 * @param standing whether it is, or could be, allowed
 * @param rejects whether its record can be set aside for it
 */
public record Charge(
    RuleDoc rule, FieldPath path, String advice, Standing standing, boolean rejects) {
  /** Whether a fault is allowed. */
  public enum Standing {
    ALLOWED,
    /** It could be allowed, but is not. */
    ALLOWABLE,
    NEVER_ALLOWED
  }

  /** Returns a charge that no option allows. */
  public static Charge strict(RuleDoc rule, FieldPath path, String advice) {
    return new Charge(rule, path, advice, Standing.NEVER_ALLOWED, true);
  }

  /** Returns a charge with the rule's usual remedy, allowed if the rule and the user say so. */
  public static Charge of(RuleDoc rule, FieldPath path, Allowance allowance) {
    if (rule.ifAllowed().isEmpty()) {
      return strict(rule, path, rule.remedy());
    }
    boolean allowed = allowance.allows(rule, path);
    return new Charge(
        rule, path, rule.remedy(), allowed ? Standing.ALLOWED : Standing.ALLOWABLE, !allowed);
  }

  /** Returns this as a charge for which no record is set aside. */
  public Charge keepingItsRecord() {
    return new Charge(rule, path, advice, standing, false);
  }
}
