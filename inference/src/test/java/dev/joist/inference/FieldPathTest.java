package dev.joist.inference;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldPathTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "customer.address.city",
        "items[].price",
        "grid[][]",
        "scores.*.best",
        "\"os.name\"",
        "film.\"IMDB Rating\"",
        "\"9lives\"",
        "\"\"",
        "größe",
        "\"\\u001b[31m\""
      })
  void aPrintedPathParsesBack(String text) {
    assertEquals(text, FieldPath.parse(text).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.", ".a", "a[0]", "a b", "\"open", "9lives", "\"\\x\""})
  void textThatIsNotAPathIsRefused(String text) {
    assertThrows(JoistException.class, () -> FieldPath.parse(text));
  }

  @Property(seed = "1")
  void anyKeySurvivesPrinting(@ForAll String key) {
    FieldPath path = FieldPath.ROOT.key(key).element().key(key);
    assertEquals(path, FieldPath.parse(path.toString()));
  }

  @Test
  void startsWithComparesWholeStepsNotCharacters() {
    assertTrue(FieldPath.parse("a[].b").startsWith(FieldPath.parse("a")));
    assertFalse(FieldPath.parse("ab").startsWith(FieldPath.parse("a")));
  }
}
