package dev.joist.cli.internal.options;

/**
 * What the help says about an option.
 *
 * @param placeholder what stands for the value, such as {@code FILE}; empty if the option takes no
 *     value
 * @param repeats whether the option can be given several times
 * @param summary a phrase that is short enough for one line of {@code -h}
 * @param detail the sentences that {@code --help} adds; may be empty
 */
public record OptionText(String placeholder, boolean repeats, String summary, String detail) {
  private static final String REPEATS = "...";

  /** Takes a placeholder that ends in "..." if the option can be repeated. */
  public static OptionText of(String value, String summary, String detail) {
    return new OptionText(value.replace(REPEATS, ""), value.endsWith(REPEATS), summary, detail);
  }

  String description() {
    return summary + "." + (detail.isEmpty() ? "" : " " + detail);
  }
}
