package dev.joist.inference;

import java.io.Serializable;
import java.util.Set;

/**
 * The documentation of one rule. The rule reference and {@code joist explain} are generated from
 * these records. A user can <em>allow</em> some rules, which turns their errors into warnings.
 *
 * @param name the rule's name, as findings and options spell it
 * @param firesWhen the condition, worded to complete "fires when ...". Any details follow in
 *     further sentences
 * @param reason why that matters
 * @param remedy what to change in the data
 * @param ifAllowed what Joist does if the rule is allowed, such as "store it as a map". Messages
 *     print it as "or store it as a map with --allow". Empty if the rule can never be allowed
 * @param example input that breaks the rule, and input that does not
 * @param tags how profiles and commands treat the rule
 */
public record RuleDoc(
    String name,
    String firesWhen,
    String reason,
    String remedy,
    String ifAllowed,
    Example example,
    Set<Tag> tags)
    implements Serializable {
  /** How commands and profiles (named sets of rules, such as drill and lenient) treat a rule. */
  public enum Tag {
    /** The rule applies only under the drill profile, which checks input for Apache Drill. */
    DRILL,
    /** The rule needs the whole input, so it does not apply when a single record is checked. */
    WHOLE_INPUT,
    /**
     * Allowing the rule can lose or leak a value, so a user must allow it explicitly, by name. The
     * lenient profile allows many rules at once, but not this rule.
     */
    BY_NAME_ONLY,
    /** {@code joist suggest} can propose a fix for the rule's findings. */
    CURABLE,
    /** The rule's findings are always warnings, and never fail a run. */
    WARNING
  }

  /**
   * An input that breaks the rule, and an input that does not. Both texts can use two shorthands. A
   * line that ends in "(N such lines)" is repeated N times, with each {@code #} replaced by a
   * counter. The line "(next file)" starts another file.
   *
   * @param options the command-line options needed for the rule to apply; usually empty
   */
  public record Example(String bad, String good, String options) implements Serializable {
    /** Creates an example that needs no option. */
    public Example(String bad, String good) {
      this(bad, good, "");
    }
  }

  /** Creates the description of a rule with these tags. */
  public RuleDoc(
      String name,
      String firesWhen,
      String reason,
      String remedy,
      String ifAllowed,
      Example example,
      Tag... tags) {
    this(name, firesWhen, reason, remedy, ifAllowed, example, Set.of(tags));
  }

  /** Returns whether a user can allow the rule, which turns its findings into warnings. */
  public boolean canBeAllowed() {
    return !ifAllowed.isEmpty();
  }

  /** Returns whether the rule has this tag. */
  public boolean is(Tag tag) {
    return tags.contains(tag);
  }

  @Override
  public String toString() {
    return name;
  }
}
