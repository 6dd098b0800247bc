package dev.joist.validator.internal.pattern;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          ^.+$                          → a~b      → false
          ^a$                           → `a~`     → false
          ^[\\S]+$                      → a\u00a0b → false
          ^\\s$                         → \ufeff   → true
          ^[\\s\\S]$                    → 😀       → true
          ^[^😀]$                       → 😀       → false
          ^\\p{So}\\p{Emoji}$           → 🫠😀     → true
          ^\\p{Letter}\\p{sc=Greek}$    → éα       → true
          ^\\ud83d\\ude00\\u{1F600}$    → 😀😀     → true
          ^\\w$                         → é        → false
          ^\\d$                         → ٣        → false
          ^a\\cM$                       → `a~`     → true
          []                            → a        → false
          ^[^]$                         → a        → true
          ^(?=.*\\d)(?!.*x)\\w{3,}$     → ab1      → true
          ^(?=.*\\d)(?!.*x)\\w{3,}$     → ax1      → false
          (?<=\\$)\\d(?<!0)             → $0 $1    → true
          ^[\\w-.]+\\-\\_{,2}$          → a-.-_{,2} → true
          (?i)^(?P<x>[^b][[:alpha:]])\\z → Ab      → true
          (?i:[^b])\\Q.\\E              → B.       → false
          """)
  void verdictsAreThoseOfEcma262(String pattern, String text, boolean found) {
    assertEquals(found, Regex.of(pattern).isFoundIn(text.replace('~', '\r')));
  }

  @Test
  void patternsThatBacktrackExponentiallyElsewhereFinish() {
    String text = "a".repeat(100_000) + "!";
    assertFalse(Regex.of("^(a+)+$").isFoundIn(text));
    assertTrue(Regex.of("^(a+)+$|!").isFoundIn(text));
    assertTrue(Regex.of("^((?=(a*)*!)a)*!$").isFoundIn(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(a)\\1",
        "(?<x>a)\\k<x>",
        "(",
        ")",
        "[a",
        "a**",
        "\\",
        "\\q",
        "[b-a]",
        "a{2,1}",
        "\\p{Nope}",
        "(?>a)",
        "(((){999}){999}){999}"
      })
  void malformedOversizedAndBackreferencingPatternsAreRefused(String pattern) {
    assertThrows(IllegalArgumentException.class, () -> Regex.of(pattern));
  }
}
