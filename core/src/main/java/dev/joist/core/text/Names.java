package dev.joist.core.text;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Looks up names that users type, and suggests the closest known name for a typo. */
public final class Names {
  private static final int MOST_LISTED = 12;

  private Names() {}

  /**
   * Returns the element of {@code choices} whose {@code toString} equals {@code typed}. If there is
   * none, throws the exception that {@code refusal} creates from the message of {@link #unknown}.
   */
  public static <T> T choose(
      String what, String typed, List<T> choices, Function<String, RuntimeException> refusal) {
    for (T choice : choices) {
      if (choice.toString().equals(typed)) {
        return choice;
      }
    }
    throw refusal.apply(unknown(what, typed, choices.stream().map(Object::toString).toList()));
  }

  /**
   * Returns the error message for an unknown name. The message suggests the closest known name. If
   * none is close and there are at most 12 known names, the message lists them all.
   */
  public static String unknown(String what, String typed, List<String> known) {
    String message = "unknown " + what + " '" + typed + "'";
    Optional<String> nearest = nearest(typed, known);
    if (nearest.isPresent()) {
      return message + "; did you mean '" + nearest.get() + "'?";
    }
    return known.isEmpty() || known.size() > MOST_LISTED
        ? message
        : message + "; choose " + Words.list(known, "or");
  }

  /**
   * Returns the known name that is closest to {@code typed}, ignoring case; empty if none is close.
   * A name is close if it is at most 2 edits away, or at most 3 if {@code typed} has nine or more
   * characters. A name is also close if it starts with {@code typed} and {@code typed} has four or
   * more characters.
   */
  public static Optional<String> nearest(String typed, List<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    String nearest = null;
    int least = Math.max(2, Math.min(3, typed.length() / 3)) + 1;
    for (String name : known) {
      String candidate = name.toLowerCase(Locale.ROOT);
      int distance = distance(lower, candidate);
      if (lower.length() > 3 && candidate.startsWith(lower)) {
        distance = Math.min(distance, 2);
      }
      if (distance < least && distance < name.length()) {
        nearest = name;
        least = distance;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /**
   * Returns the edit distance between two names. Adding, removing or changing a letter is one edit,
   * and so is swapping two adjacent letters.
   */
  public static int distance(String from, String to) {
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        boolean swapped =
            i > 1
                && j > 1
                && from.charAt(i - 1) == to.charAt(j - 2)
                && from.charAt(i - 2) == to.charAt(j - 1);
        edits[i][j] =
            Math.min(
                swapped ? Math.min(change, edits[i - 2][j - 2] + 1) : change,
                Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
      }
    }
    return edits[from.length()][to.length()];
  }
}
