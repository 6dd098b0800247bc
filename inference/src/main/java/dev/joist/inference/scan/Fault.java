package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import java.util.function.Supplier;

/**
 * The rule and path that a faulty record is counted under.
 *
 * @param advice what to change; asked for at once or never, like a cause
 * @param standing whether it is, or could be, allowed
 * @param rejects whether its record can be set aside for it
 */
public record Fault(
    RuleDoc rule, FieldPath path, Supplier<String> advice, Standing standing, boolean rejects) {
  /** Whether a fault is allowed. */
  public enum Standing {
    ALLOWED,
    /** It could be allowed, but is not. */
    ALLOWABLE,
    NEVER_ALLOWED,
    /** Its value is kept in another column. */
    RESCUED
  }

  /** Returns a fault that no option allows. */
  public static Fault strict(RuleDoc rule, FieldPath path, String advice) {
    return new Fault(rule, path, () -> advice, Standing.NEVER_ALLOWED, true);
  }

  /** Returns a fault with the rule's usual remedy, allowed if the rule and the user say so. */
  public static Fault of(RuleDoc rule, FieldPath path, Allowance allowance) {
    if (!rule.canBeAllowed()) {
      return strict(rule, path, rule.remedy());
    }
    boolean allowed = allowance.allows(rule, path);
    return new Fault(
        rule, path, rule::remedy, allowed ? Standing.ALLOWED : Standing.ALLOWABLE, !allowed);
  }

  /** Returns this as a fault for which no record is set aside. */
  public Fault keepingItsRecord() {
    return new Fault(rule, path, advice, standing, false);
  }

  /** Returns it with other advice. */
  public Fault advising(Supplier<String> advice) {
    return new Fault(rule, path, advice, standing, rejects);
  }

  /** Returns it as one whose value goes into another column. */
  public Fault rescuedInto(String column) {
    return new Fault(
        rule,
        path,
        () -> advice.get() + "; until then, such values go into " + FieldPath.ROOT.key(column),
        Standing.RESCUED,
        false);
  }
}
