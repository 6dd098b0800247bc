package dev.joist.inference;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * What a rule is for. The rule reference and {@code joist explain} are made from these.
 *
 * @param name as findings and options spell it
 * @param firesWhen completes "fires when ..."
 * @param reason why that matters
 * @param remedy what to change in the data
 * @param ifAllowed completes "or ... with --allow"; empty if the rule can never be allowed
 * @param example input that breaks the rule, and input that does not
 */
public record RuleDoc(
    String name,
    String firesWhen,
    String reason,
    String remedy,
    Optional<String> ifAllowed,
    Example example)
    implements Serializable {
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

  @Override
  public String toString() {
    return name;
  }

  private Object writeReplace() {
    return new Sent(name, firesWhen, reason, remedy, ifAllowed.stream().toList(), example);
  }

  /** The serialized form, since an optional value has none. */
  private record Sent(
      String name,
      String firesWhen,
      String reason,
      String remedy,
      List<String> ifAllowed,
      Example example)
      implements Serializable {
    private Object readResolve() {
      return new RuleDoc(name, firesWhen, reason, remedy, ifAllowed.stream().findFirst(), example);
    }
  }
}
