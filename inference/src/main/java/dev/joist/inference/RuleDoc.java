package dev.joist.inference;

import java.io.Serializable;
import java.util.Set;

/**
 * What a rule says about itself. The rule reference and {@code joist explain} are made from these.
 *
 * @param name as findings and options spell it
 * @param firesWhen completes "fires when ..."
 * @param reason why that matters
 * @param remedy what to change in the data
 * @param ifAllowed completes "or ... with --allow"; empty if the rule can never be allowed
 * @param example input that breaks the rule, and input that does not
 * @param tags how profiles and commands treat it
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
  /** How profiles and commands treat a rule. */
  public enum Tag {
    /** Only the drill profile has it. */
    DRILL,
    /** It needs the whole input, so it does not apply to a record that comes by itself. */
    WHOLE_INPUT,
    /** Allowing it can lose or leak a value, so the lenient profile does not. */
    BY_NAME_ONLY,
    /** {@code joist suggest} has a cure for it. */
    CURABLE,
    /** It never fails a run. */
    WARNING
  }

  /**
   * Two inputs, side by side. In them, a line that ends in "(N such lines)" stands for that many,
   * with any {@code #} counting up, and the line "(next file)" starts another file.
   *
   * @param options what the command needs for the rule to apply; usually empty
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

  /** Returns whether its findings can be made warnings. */
  public boolean canBeAllowed() {
    return !ifAllowed.isEmpty();
  }

  /** Returns whether it has a tag. */
  public boolean is(Tag tag) {
    return tags.contains(tag);
  }

  @Override
  public String toString() {
    return name;
  }
}
