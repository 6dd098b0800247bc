package dev.joist.inference.scan;

import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Tape;
import java.util.Locale;

/**
 * A value of the field by which an input is split. Its rows are one <em>part</em> of the input.
 *
 * @param text a string as it is, or a number or boolean as JSON spells it
 */
public record SplitValue(String text, boolean isString) implements Comparable<SplitValue> {
  /** What stands for a part's name in a path or in the name of a table. */
  public static final String PLACEHOLDER = "{}";

  static SplitValue of(Tape tape, int token) {
    return tape.tag(token) == Tape.STRING
        ? new SplitValue(tape.text(token), /* isString= */ true)
        : new SplitValue(JsonText.of(tape, token), /* isString= */ false);
  }

  /**
   * Returns the value in lower case, with an underscore for all but letters and digits. So no value
   * can lead out of a directory or a namespace.
   */
  public String name() {
    StringBuilder name = new StringBuilder();
    text.toLowerCase(Locale.ROOT)
        .codePoints()
        .forEach(c -> name.appendCodePoint(Character.isLetterOrDigit(c) ? c : '_'));
    return name.toString();
  }

  /** Returns a path or a table's name with this part's name in place of each placeholder. */
  public String in(String pattern) {
    return pattern.replace(PLACEHOLDER, name());
  }

  /** Being comparable keeps a {@code HashMap} fast even if the data makes its keys collide. */
  @Override
  public int compareTo(SplitValue other) {
    return isString == other.isString
        ? text.compareTo(other.text)
        : Boolean.compare(isString, other.isString);
  }
}
