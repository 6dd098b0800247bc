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
 * Tells a misspelled keyword or format from one that a team or a tool made up on purpose. The
 * standard treats both as annotations.
 */
final class Misspellings {
  /** Any word is a slip or two from these, so only their case can be wrong. */
  private static final Set<String> SHORT_KEYWORDS = Set.of("if", "then", "else", "not");

  /** Words that are one slip from a keyword, and are likely meant as they stand. */
  private static final Set<String> OTHER_WORDS =
      Set.of("cost", "num", "iter", "terms", "hype", "tape", "requires");

  /** From this many letters on, a name may be two slips away. */
  private static final int LONG_NAME = 9;

  /** Shorter formats have real neighbours, such as {@code ulid}, {@code uuid4} and {@code urn}. */
  private static final int SHORTEST_FORMAT_WITH_SLIPS = 5;

  /** An abbreviation, such as {@code min} or {@code maxLen}, starts like this. */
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

  /** Returns the one among some keywords that an unknown keyword with this value nearly is. */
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

  /** Returns the format of the standard that an unknown one nearly is. */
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
