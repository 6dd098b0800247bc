package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import java.util.function.Supplier;

/**
 * One violation of a rule by one record. Faults with the same rule and path are reported together.
 * A user can <em>allow</em> some rules, which turns their faults from errors into warnings.
 *
 * @param advice supplies the text that tells the user what to change. The supplier is not retained:
 *     it is called while the fault is being logged, or not at all
 * @param standing whether the fault is allowed, or could be
 * @param rejects whether the record can be set aside (left out, so that the rest can pass) because
 *     of this fault
 * @param expectation see {@link Finding#expectation}
 */
public record Fault(
    RuleDoc rule,
    FieldPath path,
    Supplier<String> advice,
    Standing standing,
    boolean rejects,
    String expectation) {
  /** Whether a fault is allowed. */
  public enum Standing {
    ALLOWED,
    /** The user could allow the fault, but has not. */
    ALLOWABLE,
    NEVER_ALLOWED,
    /**
     * The offending value is moved to the rescue column, which holds the values that fit no other
     * column. The record is kept.
     */
    RESCUED
  }

  /** Returns a fault that no option allows. */
  public static Fault strict(RuleDoc rule, FieldPath path, String advice) {
    return new Fault(rule, path, () -> advice, Standing.NEVER_ALLOWED, true, "");
  }

  /**
   * Returns a fault whose advice is the rule's default, {@link RuleDoc#remedy}. The fault is
   * allowed if the rule can be allowed and the user has allowed it at this path.
   */
  public static Fault of(RuleDoc rule, FieldPath path, Allowance allowance) {
    if (!rule.canBeAllowed()) {
      return strict(rule, path, rule.remedy());
    }
    boolean allowed = allowance.allows(rule, path);
    return new Fault(
        rule, path, rule::remedy, allowed ? Standing.ALLOWED : Standing.ALLOWABLE, !allowed, "");
  }

  /** Returns a copy of this fault that never causes its record to be set aside. */
  public Fault keepingItsRecord() {
    return new Fault(rule, path, advice, standing, false, expectation);
  }

  /** Returns a copy of this fault with other advice. */
  public Fault advising(Supplier<String> advice) {
    return new Fault(rule, path, advice, standing, rejects, expectation);
  }

  /**
   * Returns a copy of this fault whose offending value is moved to {@code column}, the column that
   * holds the values that fit no other.
   */
  public Fault rescuedInto(String column) {
    return new Fault(
        rule,
        path,
        () -> advice.get() + "; until then, such values go into " + FieldPath.ROOT.key(column),
        Standing.RESCUED,
        false,
        expectation);
  }

  /** Returns a copy of this fault that is about something which the user asked of the rows. */
  public Fault expecting(String expectation) {
    return new Fault(rule, path, advice, standing, rejects, expectation);
  }
}
