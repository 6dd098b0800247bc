package dev.joist.validator.internal.pattern;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.testing.RandomData;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Compares {@link Regex} with {@code java.util.regex}, which agrees with ECMA-262 on ASCII text
 * without line breaks.
 */
class RegexProperties {
  private static final List<String> ATOMS =
      List.of("a", "b", ".", "\\d", "\\W", "[ab]", "[^a]", "[\\S1]");
  private static final List<String> REPEATS =
      List.of("", "", "", "*", "+", "?", "{2}", "{0,2}", "+?");

  @Property(seed = "1", tries = 3_000)
  void randomPatternsMatchAsInTheJdk(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String pattern = pattern(data, 0);
    Regex regex = Regex.of(pattern);
    for (int i = 0; i < 20; i++) {
      String text =
          Stream.generate(() -> data.pick(List.of("a", "a", "b", "1", " ")))
              .limit(i % 7)
              .collect(joining());
      assertEquals(
          Pattern.compile(pattern).matcher(text).find(),
          regex.isFoundIn(text),
          pattern + " on " + text);
    }
  }

  private static String pattern(RandomData data, int depth) {
    return Stream.generate(() -> term(data, depth))
        .limit(1 + data.random().nextInt(3))
        .collect(joining(data.pick(List.of("", "", "", "|"))));
  }

  private static String term(RandomData data, int depth) {
    return switch (data.random().nextInt(depth > 1 ? 5 : 7)) {
      case 0 -> data.pick(List.of("^", "$", "\\b", "(?<=a.)", "(?<!b|1)"));
      case 5 -> "(" + data.pick(ATOMS) + "(" + pattern(data, depth + 1) + "))" + data.pick(REPEATS);
      case 6 -> data.pick(List.of("(?=", "(?!")) + pattern(data, depth + 1) + ")";
      default -> data.<String>pick(ATOMS) + data.pick(REPEATS);
    };
  }
}
