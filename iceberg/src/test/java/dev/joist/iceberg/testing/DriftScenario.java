package dev.joist.iceberg.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.core.json.JsonFile;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.Loader;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Loads random records whose types drift in random batches, with faults and compactions between
 * them. The table must end up as one that was loaded at once, and each older snapshot must keep its
 * rows.
 */
public final class DriftScenario {
  private static final int RECORDS = 40;
  private static final int MOST_STEPS = 70;
  private static final List<Faults.Kind> KINDS = List.of(Faults.Kind.values());

  /** Each list has values that a field may start with, and then others that it drifts to. */
  private static final List<List<String>> DRIFTS =
      List.of(
          List.of("4", "-7", "4.25", "9007199254740993", "0.125", "1e-400"),
          List.of("1", "18446744073709551616", "0.5", "true"),
          List.of("98765432109876543.5", "1.25", "0.001", "'x'"),
          List.of("'2026-03-01'", "'2026-03-02'", "'soon'", "7"),
          List.of(
              "'2026-03-01T10:00:00Z'",
              "'2026-03-01T10:00:00.250Z'",
              "'2026-03-01T23:30:00-08:00'"),
          List.of("null", "[]", "[null]", "[1]", "[2.5,null]", "[[3]]"),
          List.of(
              "null", "{}", "{'a':null}", "{'b':1}", "{'a':[],'b':1.5}", "{'a':['x']}", "{'B':2}"),
          List.of("[{}]", "[{'x':3},{}]", "[{'y':'a','x':3.5}]", "[{'y':{'z':1}}]", "'list'"),
          List.of("{}", "#1", "#2", "#2.5"),
          List.of("#{'n':1}", "#{'n':2.5,'m':[]}", "#{'m':[true]}"));

  /** Reads the tables of the warehouse, as one engine does. */
  public interface Reader {
    /** Returns the table's columns and their types, without field ids. */
    String schema(String table);

    /** Returns each row as JSON. */
    List<String> rows(String table, OptionalLong snapshot);
  }

  private final Path landing;
  private final Random random;
  private final Reader reader;
  private final List<String> records = new ArrayList<>();
  private final Converter converter;
  private int keysUsed;

  public DriftScenario(Path landing, long seed, Reader reader) {
    this.landing = landing;
    this.reader = reader;
    random = new Random(seed);
    boolean hasKey = random.nextBoolean();
    Converter.Builder builder =
        Converter.builder().validator(Validator.builder().profile(Profile.LENIENT).build());
    if (hasKey) {
      builder
          .primaryKey(FieldPath.parse("id"))
          .orderBy(FieldPath.parse("v"))
          .deleteWhen("op = 'd'");
    }
    if (random.nextBoolean()) {
      builder.partitionBy(random.nextBoolean() ? "shop" : "bucket(2, id)");
    }
    converter = builder.build();
    List<List<String>> fields =
        random
            .ints(4, 0, DRIFTS.size())
            .mapToObj(DRIFTS::get)
            .map(drift -> drift.subList(0, 2 + random.nextInt(drift.size() - 1)))
            .toList();
    for (int v = 0; v < RECORDS; v++) {
      StringJoiner record = new StringJoiner(",", "{", "}");
      record.add("'id':" + (hasKey ? random.nextInt(RECORDS / 2) : v)).add("'v':" + v);
      record
          .add("'op':'" + (v > 0 && random.nextInt(8) == 0 ? "d" : "u") + "'")
          .add("'shop':'s" + random.nextInt(2) + "'");
      for (int field = 0; field < fields.size(); field++) {
        String value = valueOf(fields.get(field), v);
        if (random.nextInt(5) > 0) {
          record.add("'f" + field + "':" + (field % 2 == 0 ? value : "{'in':" + value + "}"));
        }
      }
      records.add(record.toString().replace('\'', '"'));
    }
  }

  /** Runs all loads, in a warehouse whose JDBC catalog has the URI {@code catalog}. */
  public void run(Loader.Builder warehouse, String catalog, String table)
      throws IOException, SQLException {
    Loader plain = warehouse.converter(converter).catalog(catalog).table(table).build();
    Map<Long, List<String>> history = new LinkedHashMap<>();
    try (Faults faults = new Faults()) {
      Loader failing = faults.watch(warehouse, catalog);
      for (int from = 0, to; from < RECORDS; from = to) {
        to = Math.min(RECORDS, from + 1 + random.nextInt(14));
        Files.write(
            Files.createDirectories(landing).resolve("%03d.jsonl".formatted(from)),
            records.subList(from, to));
        if (from > 0 && random.nextBoolean()) {
          loadWithAFault(failing, faults, table);
        }
        LoadSummary.of(plain.load(Input.of(landing)).orThrow())
            .snapshot()
            .ifPresent(snapshot -> history.put(snapshot, rows(table, OptionalLong.empty())));
        if (random.nextInt(4) == 0) {
          plain.table().compact();
        }
      }
    }
    warehouse.catalog(catalog).table(table + "_once").build().load(Input.of(landing)).orThrow();
    assertEquals(reader.schema(table + "_once"), reader.schema(table));
    assertEquals(rows(table + "_once", OptionalLong.empty()), rows(table, OptionalLong.empty()));
    history.forEach((snapshot, rows) -> assertEquals(rows, rows(table, OptionalLong.of(snapshot))));
  }

  /** A load that fails must leave the table as it was, or else be complete. */
  private void loadWithAFault(Loader loader, Faults faults, String table) {
    String before = reader.schema(table) + rows(table, OptionalLong.empty());
    faults.spoil(random.nextInt(MOST_STEPS), KINDS.get(random.nextInt(KINDS.size())));
    try {
      loader.load(Input.of(landing)).orThrow();
    } catch (JoistException e) {
      assertTrue(e.getMessage().contains("a fault"), e::toString);
    }
    faults.spoil(-1, Faults.Kind.FAILS);
    String after = reader.schema(table) + rows(table, OptionalLong.empty());
    assertTrue(
        LoadSummary.of(loader.load(Input.of(landing)).orThrow()).filesLoaded() == 0
            || after.equals(before),
        after);
  }

  /**
   * A value that starts with # stands for an object with new keys, each with the rest as its value.
   */
  private String valueOf(List<String> drift, int record) {
    String value = drift.get(random.nextInt(1 + record * drift.size() / RECORDS));
    return value.startsWith("#")
        ? IntStream.range(0, 8)
            .mapToObj(key -> "'u" + keysUsed++ + "':" + value.substring(1))
            .collect(joining(",", "{", "}"))
        : value;
  }

  private List<String> rows(String table, OptionalLong snapshot) {
    return reader.rows(table, snapshot).stream()
        .map(row -> String.valueOf(withoutSpelling(row)))
        .sorted()
        .toList();
  }

  /**
   * Stored values keep the spelling of their old type, such as 4.0 for 4. A struct has no order of
   * keys, and no keys that are null.
   */
  private static Object withoutSpelling(Object value) {
    if (value instanceof String text
        && text.matches("[\\[{\"].*|[-+.\\dEe]*\\d")
        && !text.matches("\\d{4}-.*")) {
      return withoutSpelling(
          JsonFile.parse("a row", text.getBytes(UTF_8), IllegalStateException::new));
    }
    if (value instanceof Map<?, ?> object) {
      Map<Object, Object> members = new TreeMap<>();
      object.forEach((key, member) -> members.put(key, withoutSpelling(member)));
      members.values().removeIf(JsonFile.NULL::equals);
      return members;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(DriftScenario::withoutSpelling).toList();
    }
    return value instanceof JsonFile.Numeral number ? number.value().stripTrailingZeros() : value;
  }
}
