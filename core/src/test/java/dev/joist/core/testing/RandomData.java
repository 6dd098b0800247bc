package dev.joist.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Random records, and random ways to write them. Each field follows a plan that may change part of
 * the way through, so fields appear late, change type and become unions or maps.
 *
 * <p>A value is a Map, List, String, Boolean, {@link Literal} or null.
 */
public final class RandomData {
  /** A number, as it is written. */
  public record Literal(String text) {}

  private static final List<String> KEYS =
      List.of(
          "a",
          "b",
          "id",
          "é",
          "os.name",
          "q\"uote",
          "a_key_longer_than_sixteen_bytes",
          "🙂",
          "t\tab",
          "list",
          "k9");
  private static final List<String> TEXTS =
      List.of(
          "",
          "x",
          "plain text",
          "naïve 東京 🙂",
          "\"\\/\b\f\n\r\t",
          "\0\u001f\u007f",
          "}\n{",
          "0001",
          "a text that is longer than sixteen bytes");
  private static final List<String> ODD_NUMBERS =
      List.of(
          "-0",
          "-0.0",
          "1E5",
          "2.50e-3",
          "9223372036854775807",
          "-9223372036854775808",
          "9223372036854775808",
          "9007199254740993",
          "99999999999999.99",
          "-65.613616999999977",
          "1e400",
          "5e-324",
          "0.12345678901234567890123");

  private final Random random;
  private int record;
  private int records;

  public RandomData(long seed) {
    random = new Random(seed);
  }

  /** Parses a JSON text into maps, lists and scalars like those that {@link #records} returns. */
  public static List<Object> parse(String text) {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
      return parseValues(parser);
    }
  }

  private static List<Object> parseValues(JsonParser parser) {
    List<Object> values = new ArrayList<>();
    while (parser.nextToken() != null && !parser.currentToken().isStructEnd()) {
      values.add(
          switch (parser.currentToken()) {
            case START_ARRAY -> parseValues(parser);
            case START_OBJECT -> pairUp(parseValues(parser));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Literal(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getString();
          });
    }
    return values;
  }

  private static Map<Object, Object> pairUp(List<Object> keysAndValues) {
    Map<Object, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      object.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return object;
  }

  public Random random() {
    return random;
  }

  /** Returns some records, at least one of which has a field. */
  public List<Map<String, Object>> records() {
    records = 1 + random.nextInt(random.nextInt(4) == 0 ? 300 : 40);
    Supplier<Map<String, Object>> plan = object(0);
    List<Map<String, Object>> all = new ArrayList<>();
    for (record = 0; record < records; record++) {
      all.add(plan.get());
    }
    all.get(random.nextInt(records)).put("always", true);
    return all;
  }

  /** Returns the records as lines, as one list, or simply one after another. */
  public String write(List<Map<String, Object>> all) {
    List<String> blanks =
        pick(List.of(List.of(""), List.of("", " "), List.of("", "", " ", "\t", "\n", "\r\n  ")));
    List<String> texts = all.stream().map(value -> write(value, blanks)).toList();
    String lineEnd = pick(List.of("\n", "\n", "\r\n", "\r", "\n\n"));
    return switch (random.nextInt(5)) {
      case 0 -> "[" + String.join(pick(List.of(",", "," + lineEnd)), texts) + "]";
      case 1 -> String.join(pick(blanks), texts);
      default -> String.join(lineEnd, texts) + pick(List.of("", lineEnd));
    };
  }

  /** Returns the records as compact JSON Lines. */
  public String writeLines(List<Map<String, Object>> all) {
    return all.stream().map(value -> write(value, List.of("")) + "\n").collect(joining());
  }

  /** Returns the text with a few bytes changed, mostly to ones that mean something in JSON. */
  public byte[] damage(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    byte[] meaningful = "{}[]\",:\\\n\r -+.0e9utfn'/*#dD".getBytes(UTF_8);
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextInt(4) == 0
              ? (byte) random.nextInt(256)
              : meaningful[random.nextInt(meaningful.length)];
    }
    return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }

  public <T> T pick(List<? extends T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Supplier<Map<String, Object>> object(int depth) {
    Map<String, Supplier<?>> fields = new LinkedHashMap<>();
    Map<String, BooleanSupplier> present = new HashMap<>();
    for (int count = 1 + random.nextInt(5); count > 0; count--) {
      String key = pick(KEYS);
      int first = random.nextInt(4) == 0 ? random.nextInt(records) : 0;
      double share = pick(List.of(1.0, 1.0, 0.7, 0.1));
      fields.put(key, changing(depth + 1));
      present.put(key, () -> record >= first && random.nextDouble() < share);
    }
    boolean shuffled = random.nextInt(4) == 0;
    return () -> {
      List<String> keys = new ArrayList<>(fields.keySet());
      if (shuffled) {
        Collections.shuffle(keys, random);
      }
      Map<String, Object> object = new LinkedHashMap<>();
      keys.stream()
          .filter(key -> present.get(key).getAsBoolean())
          .forEach(key -> object.put(key, fields.get(key).get()));
      return object;
    };
  }

  private Supplier<?> changing(int depth) {
    Supplier<?> early =
        random.nextInt(8) == 0
            ? pick(List.<Supplier<?>>of(() -> null, List::of, Map::of))
            : plan(depth);
    Supplier<?> late = random.nextInt(4) == 0 ? plan(depth) : early;
    int change = random.nextInt(records);
    double nulls = pick(List.of(0.0, 0.0, 0.3));
    return () -> random.nextDouble() < nulls ? null : (record < change ? early : late).get();
  }

  private Supplier<?> plan(int depth) {
    return switch (random.nextInt(depth > 3 ? 6 : 11)) {
      case 0 -> random::nextBoolean;
      case 1 -> text();
      case 2 -> time();
      case 3, 4, 5 -> number();
      case 6, 7 -> object(depth);
      case 8, 9 -> list(changing(depth + 1));
      default -> map(changing(depth + 2));
    };
  }

  private Supplier<?> text() {
    boolean unique = random.nextBoolean();
    return () -> pick(TEXTS) + (unique ? random.nextInt() : "");
  }

  private Supplier<?> time() {
    String ending =
        pick(
            List.of(
                "",
                "T10:00:00",
                " 23:59:59.5",
                "T00:00:00.000001Z",
                "T12:30:00+00:00",
                "T12:30:00+02:00"));
    return () -> LocalDate.ofEpochDay(random.nextInt(-719_162, 2_932_896)) + ending;
  }

  private Supplier<?> number() {
    int bound = pick(List.of(2, 50, Integer.MAX_VALUE));
    double fractions = pick(List.of(0.0, 0.0, 0.03, 1.0));
    double odd = pick(List.of(0.0, 0.0, 0.03));
    return () -> {
      String whole = Integer.toString(random.nextInt(bound) - bound / 2);
      String plain = random.nextDouble() < fractions ? whole + "." + random.nextInt(100) : whole;
      return new Literal(random.nextDouble() < odd ? pick(ODD_NUMBERS) : plain);
    };
  }

  private Supplier<?> list(Supplier<?> element) {
    int longest = pick(List.of(2, 4, 4, 20));
    return () -> Stream.generate(element).limit(random.nextInt(longest)).toList();
  }

  private Supplier<?> map(Supplier<?> value) {
    return () -> {
      Map<String, Object> map = new LinkedHashMap<>();
      for (int count = random.nextInt(4); count > 0; count--) {
        map.put("u" + random.nextInt(400), value.get());
      }
      return map;
    };
  }

  private String write(Object value, List<String> blanks) {
    if (value instanceof Map<?, ?> object) {
      return object.entrySet().stream()
          .map(
              member ->
                  pick(blanks)
                      + write(member.getKey(), blanks)
                      + pick(blanks)
                      + ":"
                      + pick(blanks)
                      + write(member.getValue(), blanks))
          .collect(joining(pick(blanks) + ",", "{", pick(blanks) + "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream()
          .map(element -> pick(blanks) + write(element, blanks))
          .collect(joining(pick(blanks) + ",", "[", pick(blanks) + "]"));
    }
    return value instanceof String text
        ? quote(text)
        : value instanceof Literal number ? number.text() : String.valueOf(value);
  }

  private String quote(String text) {
    boolean escapeAll = random.nextInt(10) == 0;
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\"\\/\b\f\n\r\t".indexOf(c);
      if (escapeAll || (c < ' ' && named < 0)) {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(named < 0 ? String.valueOf(c) : "\\" + "\"\\/bfnrt".charAt(named));
      }
    }
    return out.append('"').toString();
  }
}
