package dev.joist.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.PathPattern;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Checks that, for any pattern with {@code **} and any path, {@link PathPattern} and the {@code
 * drop} step both agree with an equivalent regular expression.
 */
public final class AnyDepthFuzz {
  private static final List<FieldPath.Step> STEPS =
      List.of(
          new FieldPath.Key("a"),
          new FieldPath.Key("b"),
          FieldPath.Each.ELEMENT,
          FieldPath.Each.MAP_VALUE,
          FieldPath.Each.ANY_DEPTH);
  private static final Validator ONE_THREAD =
      Validator.builder().allow("unused-path").threads(1).build();

  private AnyDepthFuzz() {}

  /** The first six bytes choose the pattern's steps, and the next twelve the path's. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    FieldPath pattern = FieldPath.ROOT;
    FieldPath path = FieldPath.ROOT.key("a");
    for (int i = 0; i < Math.min(bytes.length, 18); i++) {
      int choice = Math.floorMod(bytes[i], 8);
      if (i < 6 && choice < STEPS.size() && !(pattern.isRoot() && choice == 2)) {
        pattern = pattern.then(STEPS.get(choice));
      } else if (i >= 6 && choice < 3) {
        path = path.then(STEPS.get(choice));
      }
    }
    if (pattern.isPattern()) {
      check(pattern, path);
    }
  }

  private static void check(FieldPath pattern, FieldPath path) {
    assertEquals(pattern, FieldPath.parse(pattern.toString()));
    boolean expected =
        Pattern.compile(
                letters(pattern, "l*a", "l*b", "l", "l*[ab]", ".*")
                    .replaceFirst("\\.\\*$", ".*[ab]"))
            .matcher(letters(path, "a", "b", "l"))
            .lookingAt();
    assertEquals(expected, PathPattern.of(pattern).covers(path), pattern + " on " + path);
    if (!pattern.toString().endsWith("[]")) {
      String record = "1";
      for (int i = path.steps().size() - 1; i >= 0; i--) {
        record =
            path.steps().get(i) instanceof FieldPath.Key key
                ? "{\"" + key.name() + "\":" + record + "}"
                : "[" + record + "]";
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      assertTrue(
          Recipe.parse("drop " + pattern).reshape(Samples.json(record), out, ONE_THREAD).ok());
      assertEquals(expected, !out.toString(UTF_8).contains("1"), pattern + " on " + record);
    }
  }

  private static String letters(FieldPath path, String... ofSteps) {
    return path.steps().stream().map(step -> ofSteps[STEPS.indexOf(step)]).collect(joining());
  }
}
