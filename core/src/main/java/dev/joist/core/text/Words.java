package dev.joist.core.text;

import java.util.List;

/** Numbers and lists as a sentence has them, the same in every locale. */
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

  /** Returns a share to one decimal. Only none is 0% and only all is 100%. */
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

  /** Joins items as "a, b and c", with any conjunction. */
  public static String list(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  /** Returns whole lines that fit a terminal: a label, then text wrapped at an indent. */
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
