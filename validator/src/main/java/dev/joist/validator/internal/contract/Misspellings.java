package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import dev.joist.core.text.Names;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/**
 * Distinguishes a misspelled JSON Schema keyword or format from one that a team or a tool made up
 * on purpose. The standard silently ignores both.
 *
 * <p>A name counts as misspelled if it is within a few typos of a standard name. A typo, called a
 * slip in the code, is one letter added, dropped or changed, or two adjacent letters swapped.
 */
final class Misspellings {
  /**
   * Keywords so short that many unrelated words differ from them by one letter. Only a difference
   * in case or punctuation, such as {@code If}, counts as a misspelling of these keywords.
   */
  private static final Set<String> SHORT_KEYWORDS = Set.of("if", "then", "else", "not");

  /**
   * Real words that are one typo away from a keyword but are probably intended. For example, {@code
   * cost} is not taken for {@code const}.
   */
  private static final Set<String> OTHER_WORDS =
      Set.of("cost", "num", "iter", "terms", "hype", "tape", "requires");

  /**
   * A keyword or format name with at least this many letters is still recognized with two typos. A
   * shorter name is recognized with at most one.
   */
  private static final int LONG_NAME = 9;

  /**
   * A format name must be at least this long for a one-letter difference to count as a typo.
   * Shorter names are too close to non-standard formats that people use on purpose. For example,
   * {@code uuid} is one letter away from {@code ulid} and {@code uuid4}, and {@code uri} from
   * {@code urn}.
   */
  private static final int SHORTEST_FORMAT_WITH_SLIPS = 5;

  /**
   * Matches a name that may abbreviate a minimum or maximum keyword, such as {@code min} or {@code
   * maxLen}.
   */
  private static final Pattern BOUND = Pattern.compile("(exclusive)?(min|max).*");

  private static final List<String> FORMATS =
      List.of(
          "date-time",
          "date",
          "time",
          "duration",
          "email",
          "idn-email",
          "hostname",
          "idn-hostname",
          "ipv4",
          "ipv6",
          "uri",
          "uri-reference",
          "iri",
          "iri-reference",
          "uuid",
          "uri-template",
          "json-pointer",
          "relative-json-pointer",
          "regex");

  private static final Map<String, String> OTHER_NAMES_OF_FORMATS =
      Map.of("url", "uri", "guid", "uuid", "regexp", "regex");

  private Misspellings() {}

  /**
   * Returns the member of {@code keywords} that the unknown keyword {@code typed} probably
   * misspells; empty if there is none. An abbreviation, such as {@code min} for {@code minimum},
   * counts only if the unknown keyword's {@code value} is a number.
   */
  static Optional<String> ofKeyword(String typed, Object value, List<String> keywords) {
    String letters = letters(typed);
    if (OTHER_WORDS.contains(letters) || (typed.startsWith("x-") && !typed.startsWith("x-joist"))) {
      return Optional.empty();
    }
    boolean abbreviates = value instanceof JsonFile.Numeral && BOUND.matcher(letters).matches();
    return nearest(
            letters, keywords, keyword -> SHORT_KEYWORDS.contains(keyword) ? 0 : slipsIn(keyword))
        .or(
            () ->
                keywords.stream()
                    .filter(keyword -> abbreviates && letters(keyword).startsWith(letters))
                    .min(Comparator.comparing((String keyword) -> !keyword.endsWith("mum"))));
  }

  /**
   * Returns the standard format that {@code typed} probably misspells; empty if there is none, or
   * if {@code typed} is itself standard.
   */
  static Optional<String> ofFormat(String typed) {
    String letters = letters(typed);
    return FORMATS.contains(typed)
        ? Optional.empty()
        : nearest(
                letters,
                FORMATS,
                format -> format.length() < SHORTEST_FORMAT_WITH_SLIPS ? 0 : slipsIn(format))
            .or(() -> Optional.ofNullable(OTHER_NAMES_OF_FORMATS.get(letters)))
            .or(() -> FORMATS.stream().filter(format -> isTransposed(letters, format)).findFirst());
  }

  private static Optional<String> nearest(
      String letters, List<String> names, ToIntFunction<String> mostSlips) {
    return names.stream()
        .filter(name -> Math.abs(letters.length() - letters(name).length()) <= 2)
        .filter(name -> Names.distance(letters, letters(name)) <= mostSlips.applyAsInt(name))
        .min(Comparator.comparingInt(name -> Names.distance(letters, letters(name))));
  }

  private static boolean isTransposed(String letters, String name) {
    return Arrays.equals(letters.chars().sorted().toArray(), name.chars().sorted().toArray())
        && Names.distance(letters, name) == 1;
  }

  private static int slipsIn(String name) {
    return letters(name).length() < LONG_NAME ? 1 : 2;
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replaceAll("[-_$\\s]", "")
        .replaceFirst("(?<=.)property$", "properties");
  }
}
