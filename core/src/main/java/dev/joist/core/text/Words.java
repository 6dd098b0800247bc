package dev.joist.core.text;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Formats numbers and lists for English messages, the same way in every locale. */
public final class Words {
  private static final int LINE_WIDTH = 80;

  private Words() {}

  /** Returns a count with thousands separators: {@code 412,006}. */
  public static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Returns a count with its noun: "1 file", "2 files". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /**
   * Returns a percentage with at most one decimal, such as "12.5%". It never rounds to 0% or 100%,
   * and gives {@code <0.1%} or {@code >99.9%} instead.
   */
  public static String percent(long part, long whole) {
    if (part == 0 || part == whole) {
      return part == 0 ? "0%" : "100%";
    }
    long tenths = Math.round(1000.0 * part / whole);
    if (tenths == 0 || tenths == 1000) {
      return tenths == 0 ? "<0.1%" : ">99.9%";
    }
    return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + "%";
  }

  /**
   * Returns a duration in the largest unit that divides it, as an option takes it: {@code 90m},
   * {@code 7d}.
   */
  public static String duration(Duration duration) {
    long count = duration.toMillis();
    String unit = "ms";
    for (Map.Entry<String, Integer> next :
        List.of(
            Map.entry("s", 1_000), Map.entry("m", 60), Map.entry("h", 60), Map.entry("d", 24))) {
      if (count % next.getValue() != 0) {
        break;
      }
      count /= next.getValue();
      unit = next.getKey();
    }
    return count + unit;
  }

  /** Joins items as "a, b and c", with any conjunction. */
  public static String list(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  /**
   * Formats a paragraph with a hanging indent, as in a list of options in help text. The first line
   * starts with {@code label}. The {@code text} follows at column {@code indent}, and is wrapped at
   * 80 columns. The result ends in a line break.
   */
  public static String hanging(String label, int indent, String text) {
    StringBuilder out = new StringBuilder(label);
    int lineStart = 0;
    boolean lineHasWord = false;
    for (String word : text.split(" ", -1)) {
      int width = out.length() - lineStart;
      if (lineHasWord ? width + 1 + word.length() > LINE_WIDTH : width > 0 && width >= indent) {
        lineStart = out.append('\n').length();
      }
      out.append(
          " "
              .repeat(
                  Math.max(out.length() > lineStart ? 1 : 0, indent - (out.length() - lineStart))));
      out.append(word);
      lineHasWord = true;
    }
    return out.append('\n').toString();
  }
}
