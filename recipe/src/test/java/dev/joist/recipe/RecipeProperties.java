package dev.joist.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeProperties {
  private static final List<String> WORDS =
      List.of(
          "set a =",
          "set l[].x =",
          "where",
          "\nselect",
          "\nunnest",
          "\ncast",
          "\nomit nulls",
          "\nrename",
          "\nwrap",
          "\nlookup",
          "\nparse",
          "\nuntag mongo",
          "\nomit empty",
          "**",
          "**.x",
          "decimal(4,2)",
          "split(",
          "substring(",
          "as",
          "to",
          "json",
          "a",
          "b",
          "l[]",
          "l[].x",
          "m.*",
          "\"",
          "'",
          "'x'",
          "1",
          "0.5",
          "1e99999",
          "(",
          ")",
          ",",
          "+",
          "-",
          "*",
          "/",
          "%",
          "||",
          "=",
          "<",
          "and",
          "not",
          "is null",
          "in (",
          "case when",
          "then",
          "end",
          "round(",
          "array_sum(",
          "element_at(",
          "coalesce(",
          "#",
          "\n",
          "\n ",
          ".",
          "[",
          "\\",
          "\0",
          "🙂");

  @Property(seed = "1", tries = 300)
  void theSuggestedRecipePassesStrictAndKeepsEveryValue(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = data.records();
    records.get(0).putAll(Map.of(" a", true, "A", "x", "", "y"));
    Input input = Samples.json(data.write(records));

    Recipe recipe = Recipe.parse(Suggestion.of(input).recipe().orElseThrow());

    assertEquals(
        "",
        Samples.findings(Validator.builder().dates(false).build().validate(recipe.applyTo(input))));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    recipe.reshape(input, out).orThrow();
    List<Object> rows = RandomData.parse(out.toString(UTF_8));
    assertEquals(records.size(), rows.size());
    for (int i = 0; i < rows.size(); i++) {
      List<String> kept = new ArrayList<>(leaves(rows.get(i)).toList());
      leaves(records.get(i)).forEach(leaf -> assertTrue(kept.remove(leaf), leaf));
    }
  }

  @Test
  void suggestCastsToJsonWhenInputIsAtTheDepthLimit() {
    Input input = Samples.json("{\"a\":".repeat(63) + "[1,null]" + "}".repeat(63));
    assertTrue(Suggestion.of(input).recipe().orElseThrow().endsWith(" as json\n"));
  }

  @Property(seed = "3", tries = 500)
  void parseAgreesWithTheParserOfTheInput(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String text = data.writeLines(data.records().subList(0, 1));
    ParseFuzz.fuzzerTestOneInput(text.getBytes(UTF_8));
    ParseFuzz.fuzzerTestOneInput(data.damage(text));
  }

  @Property(seed = "4", tries = 2_000)
  void anyDepthAgreesWithARegularExpression(@ForAll long seed) {
    byte[] choices = new byte[18];
    new Random(seed).nextBytes(choices);
    AnyDepthFuzz.fuzzerTestOneInput(choices);
  }

  @Property(seed = "2", tries = 5_000)
  void anyTextIsARecipeThatRunsOrAnErrorWithLineAndColumn(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String text =
        data.pick(WORDS.subList(0, 10))
            + " "
            + Stream.generate(() -> data.pick(WORDS))
                .limit(data.random().nextInt(7))
                .collect(joining(data.pick(List.of(" ", " ", ""))));
    checkRunsOrIsLocated(text);
  }

  static void checkRunsOrIsLocated(String text) {
    Recipe recipe;
    try {
      recipe = Recipe.parse(text);
    } catch (JoistException fault) {
      if (fault.getMessage().startsWith("recipe has no step")) {
        return;
      }
      assertTrue(
          fault.getMessage().matches("(?s)recipe:\\d+:\\d+: .+") && fault.excerpt().endsWith("^\n"),
          fault.getMessage());
      return;
    }
    Input input = Samples.json("{\"a\":1,\"b\":\"x\",\"l\":[{\"x\":2},null],\"m\":{\"k\":[]}}");
    assertEquals(
        1, Validator.builder().threads(1).build().validate(recipe.applyTo(input)).records());
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-", "not ", "1+", "abs(", "case when "})
  void aVeryDeepExpressionIsRefusedWithoutAStackOverflow(String part) {
    assertThrows(JoistException.class, () -> Recipe.parse("set a = " + part.repeat(100_000) + "1"));
  }

  /**
   * Returns every non-null scalar in a value, as text that is the same after a cast to string or to
   * JSON.
   */
  private static Stream<String> leaves(Object value) {
    if (value instanceof Map<?, ?> || value instanceof List<?>) {
      return (value instanceof Map<?, ?> object ? object.values() : (List<?>) value)
          .stream().flatMap(RecipeProperties::leaves);
    }
    if (value instanceof String text && text.matches("(?s)[\\[{].*[]}]|\".*\"")) {
      return leaves(RandomData.parse(text));
    }
    return value == null
        ? Stream.empty()
        : Stream.of(value instanceof RandomData.Literal number ? number.text() : value.toString());
  }
}
