package dev.joist.core.text;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Looks up names that users type, and suggests a near miss. */
public final class Names {
  private static final int MOST_LISTED = 12;

  private Names() {}

  /** Returns the choice whose {@code toString} is {@code typed}, or throws with a suggestion. */
  public static <T> T choose(
      String what, String typed, List<T> choices, Function<String, RuntimeException> refusal) {
    for (T choice : choices) {
      if (choice.toString().equals(typed)) {
        return choice;
      }
    }
    throw refusal.apply(unknown(what, typed, choices.stream().map(Object::toString).toList()));
  }

  /** Words an unknown name, with the nearest known one or else a short list of them. */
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

  /** Returns the known name that a few slips, or leaving off its end, would make {@code typed}. */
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

  /** Counts the slips between two names: a letter added, left out or changed, or two swapped. */
  public static int distance(String from, String to) {
    int[][] slips = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          slips[i][j] = i + j;
          continue;
        }
        int change = slips[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        boolean swapped =
            i > 1
                && j > 1
                && from.charAt(i - 1) == to.charAt(j - 2)
                && from.charAt(i - 2) == to.charAt(j - 1);
        slips[i][j] =
            Math.min(
                swapped ? Math.min(change, slips[i - 2][j - 2] + 1) : change,
                Math.min(slips[i - 1][j], slips[i][j - 1]) + 1);
      }
    }
    return slips[from.length()][to.length()];
  }
}
