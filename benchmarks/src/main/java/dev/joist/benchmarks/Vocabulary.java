package dev.joist.benchmarks;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Generates random words and numbers from a fixed seed. One word in a hundred has non-ASCII
 * characters or needs a JSON escape.
 */
final class Vocabulary {
  /**
   * The first letter to use in each script: Latin, Cyrillic, Greek, Arabic, Devanagari, kana,
   * Chinese and Korean.
   */
  private static final String ALPHABETS = "aаαاकぁ中가";

  static final int SCRIPTS = ALPHABETS.length();

  private static final int WORDS = 5_000;
  private static final List<String> SOUNDS =
      List.of(
          "ba", "de", "fin", "go", "ha", "ist", "ju", "kel", "la", "mon", "ne", "ol", "pra", "ri",
          "so", "tu", "ul", "ve", "wen", "yo");
  private static final List<String> ODD_WORDS =
      List.of("über", "señal", "大阪", "поток", "a \"quote\"", "two\nlines");

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<String> words = new ArrayList<>();

  Vocabulary() {
    for (int i = 1; i <= WORDS; i++) {
      words.add(
          i % 100 == 0 ? oneOf(ODD_WORDS) : String.join("", several(1, 4, () -> oneOf(SOUNDS))));
    }
  }

  /** Returns a number from 0 to just under the bound. */
  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  double fraction() {
    return random.nextDouble();
  }

  String oneOf(List<String> choices) {
    return choices.get(below(choices.size()));
  }

  <T> List<T> several(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(random.nextInt(least, most + 1)).toList();
  }

  /** Returns the same word for the same number. */
  String word(int number) {
    return words.get(number % WORDS);
  }

  String text(int least, int most) {
    return String.join(" ", several(least, most, () -> oneOf(words)));
  }

  /** Returns a word with its Latin letters moved to another script. */
  String word(int script, int number) {
    char[] letters = word(number).toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] +=
          (char) (letters[i] >= 'a' && letters[i] <= 'z' ? ALPHABETS.charAt(script) - 'a' : 0);
    }
    return new String(letters);
  }

  String text(int script, int least, int most) {
    return String.join(" ", several(least, most, () -> word(script, below(WORDS))));
  }

  String hex(int bytes) {
    byte[] noise = new byte[bytes];
    random.nextBytes(noise);
    return HexFormat.of().formatHex(noise);
  }

  /** Returns a time that moves on by a second every seven records. */
  String time(long record) {
    return Instant.ofEpochSecond(1_770_000_000L + record / 7)
        .plusMillis(1L + below(999))
        .toString();
  }
}
