package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import java.util.function.Supplier;

/**
 * One record's breach of a rule, with the rule and path that the breach is counted under.
 *
 * @param advice supplies what to change. Like the fault's cause, it is called while the fault is
 *     being logged, or never
 * @param standing whether the fault is allowed, or could be
 * @param rejects whether the record can be set aside because of this fault
 */
public record Fault(
    RuleDoc rule, FieldPath path, Supplier<String> advice, Standing standing, boolean rejects) {
  /** Whether a fault is allowed. */
  public enum Standing {
    ALLOWED,
    /** The user could allow the fault, but has not. */
    ALLOWABLE,
    NEVER_ALLOWED,
    /** The offending value is moved to the rescue column, and the record is kept. */
    RESCUED
  }

  /** Returns a fault that no option allows. */
  public static Fault strict(RuleDoc rule, FieldPath path, String advice) {
    return new Fault(rule, path, () -> advice, Standing.NEVER_ALLOWED, true);
  }

  /**
   * Returns a fault with the rule's usual remedy. The fault is allowed if the rule can be allowed
   * and the user has allowed it at this path.
   */
  public static Fault of(RuleDoc rule, FieldPath path, Allowance allowance) {
    if (!rule.canBeAllowed()) {
      return strict(rule, path, rule.remedy());
    }
    boolean allowed = allowance.allows(rule, path);
    return new Fault(
        rule, path, rule::remedy, allowed ? Standing.ALLOWED : Standing.ALLOWABLE, !allowed);
  }

  /** Returns a copy of this fault that never causes its record to be set aside. */
  public Fault keepingItsRecord() {
    return new Fault(rule, path, advice, standing, false);
  }

  /** Returns a copy of this fault with other advice. */
  public Fault advising(Supplier<String> advice) {
    return new Fault(rule, path, advice, standing, rejects);
  }

  /** Returns a copy of this fault whose offending value is moved to the named rescue column. */
  public Fault rescuedInto(String column) {
    return new Fault(
        rule,
        path,
        () -> advice.get() + "; until then, such values go into " + FieldPath.ROOT.key(column),
        Standing.RESCUED,
        false);
  }
}
