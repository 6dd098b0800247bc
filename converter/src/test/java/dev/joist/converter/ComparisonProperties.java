package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares {@code unique} and {@code references} with a plain model, under tiny chunks, forced
 * spills and several threads.
 */
class ComparisonProperties {
  private static final int SORTS = 4;
  private static final FieldPath A = FieldPath.parse("a");
  private static final FieldPath B = FieldPath.parse("b");

  /** A record, with its values as the model compares them; null for a null or absent one. */
  private record Row(String file, int line, int key, Object a, Object b) {
    String place() {
      return file + ":" + line;
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void repeatsAreThoseOfTheModel(int seed) {
    Random random = new Random(seed);
    Input.Builder input = Input.builder();
    List<Row> rows = generate(seed % SORTS, random, "in", input);
    boolean hasKey = random.nextBoolean();
    boolean isPair = random.nextBoolean();
    Converter.Builder converter = isPair ? builder(hasKey).unique(A, B) : builder(hasKey).unique(A);

    Map<List<Object>, Row> first = new HashMap<>();
    List<List<String>> repeats = new ArrayList<>();
    for (Row row : kept(rows, hasKey)) {
      Row original =
          row.a == null || (isPair && row.b == null)
              ? null
              : first.putIfAbsent(isPair ? List.of(row.a, row.b) : List.of(row.a), row);
      if (original != null) {
        repeats.add(List.of(original.place(), row.place()));
      }
    }

    Optional<Finding> found = run(random, converter, input, "not-unique");
    assertEquals(repeats.size(), found.map(Finding::count).orElse(0L));
    assertEquals(repeats.stream().findFirst(), found.map(finding -> places(finding).subList(0, 2)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void brokenReferencesAreThoseOfTheModel(int seed) {
    Random random = new Random(seed);
    Input.Builder input = Input.builder();
    Input.Builder otherInput = Input.builder();
    List<Row> rows = generate(seed % SORTS, random, "in", input);
    List<Row> others = generate(seed % SORTS, random, "other", otherInput);
    boolean hasKey = random.nextBoolean();
    boolean otherHasKey = random.nextBoolean();
    Converter.Builder converter =
        builder(hasKey)
            .references(
                A, DataSet.of("other", otherInput.build(), builder(otherHasKey).build()), A);

    Set<Object> known = kept(others, otherHasKey).stream().map(Row::a).collect(Collectors.toSet());
    List<String> broken =
        kept(rows, hasKey).stream()
            .filter(row -> row.a != null && !known.contains(row.a))
            .map(Row::place)
            .toList();

    Optional<Finding> found = run(random, converter, input, "broken-reference");
    assertEquals(broken.size(), found.map(Finding::count).orElse(0L));
    assertEquals(
        broken.stream().limit(5).toList(),
        found.map(ComparisonProperties::places).orElse(List.of()));
  }

  private static Converter.Builder builder(boolean hasKey) {
    Converter.Builder converter =
        Converter.builder().validator(Validator.builder().profile(Profile.LENIENT).build());
    return hasKey ? converter.primaryKey(FieldPath.parse("key")) : converter;
  }

  /**
   * Returns the finding of a rule, after checking that the whole report is that of a run without
   * any limits.
   */
  private static Optional<Finding> run(
      Random random, Converter.Builder converter, Input.Builder input, String rule) {
    Result result =
        SmallRuns.of(random, random.nextBoolean(), 1 + random.nextInt(4))
            .running(converter.build())
            .validate(input.build());
    assertEquals(converter.build().validate(input.build()).findings(), result.findings());
    return result.findings().stream().filter(finding -> finding.rule().equals(rule)).findFirst();
  }

  private static List<Row> kept(List<Row> rows, boolean hasKey) {
    Map<Integer, Row> last = new HashMap<>();
    rows.forEach(row -> last.put(row.key, row));
    return rows.stream().filter(row -> !hasKey || row.equals(last.get(row.key))).toList();
  }

  private static List<String> places(Finding finding) {
    return finding.locations().stream().map(place -> place.file() + ":" + place.line()).toList();
  }

  private static List<Row> generate(int sort, Random random, String name, Input.Builder input) {
    List<Row> rows = new ArrayList<>();
    int values = 1 + random.nextInt(random.nextBoolean() ? 100_000 : 2_000);
    for (int file = random.nextInt(3); file >= 0; file--) {
      StringBuilder text = new StringBuilder();
      String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
      for (int count = 1 + random.nextInt(1_500), line = 1; count > 0; count--, line++) {
        Integer a = random.nextInt(10) == 0 ? null : random.nextInt(values);
        Integer b = random.nextInt(10) == 0 ? null : random.nextInt(3);
        int key = random.nextInt(2_000);
        boolean spansLines = random.nextInt(200) == 0;
        line += spansLines ? 1 : 0;
        text.append(
            "{\"key\":"
                + key
                + ","
                + (spansLines ? lineEnd + " " : "")
                + (b == null ? "" : "\"b\":" + b + ",")
                + "\"a\":"
                + (a == null ? "null" : spell(a, sort, random))
                + "}"
                + lineEnd);
        rows.add(new Row(name + file, line, key, a, b));
      }
      input.bytes(name + file, text.toString().getBytes(UTF_8));
    }
    return rows;
  }

  /** Writes the nth value of a sort, in one of several spellings that mean the same. */
  private static String spell(int n, int sort, Random random) {
    boolean other = random.nextBoolean();
    return switch (sort) {
      case 0 -> other ? n + ".0" : Integer.toString(n);
      // Neighbours among these share their nearest double.
      case 1 -> Long.toString(Long.MAX_VALUE - n);
      case 2 -> (other ? "\"\\u0069d-" : "\"id-") + n + "\"";
      default ->
          "\"" + Instant.ofEpochSecond(n).toString().replace("Z", other ? ".000Z" : "Z") + "\"";
    };
  }
}
