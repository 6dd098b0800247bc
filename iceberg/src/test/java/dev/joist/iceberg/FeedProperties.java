package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares split tables and child tables with plain models. */
class FeedProperties {
  private static final int PARENTS = 8;

  /** Fewer steps than the commit of one table takes. */
  private static final int STEPS_APART = 10;

  /** One version of an order. */
  private record Parent(int id, int version, int arrival, boolean isDeleted, List<Integer> items) {
    String json() {
      return "{'id':"
          + id
          + ",'v':"
          + version
          + ",'arrival':"
          + arrival
          + ",'gone':"
          + isDeleted
          + ",'items':"
          + items
          + "}";
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void theChildTableEqualsAModelHoweverTheParentsArrive(int seed, @TempDir Path directory)
      throws IOException, SQLException {
    Random random = new Random(seed);
    Lake lake = new Lake(directory);
    List<Parent> feed = new ArrayList<>();
    for (int n = 0; n < 40; n++) {
      feed.add(
          new Parent(
              random.nextInt(PARENTS),
              random.nextInt(12),
              n,
              random.nextInt(8) == 0,
              random.ints(random.nextInt(4), 0, 100).boxed().toList()));
    }
    feed.addAll(List.copyOf(feed.subList(0, 15)));
    Collections.shuffle(feed, random);
    feed.add(0, new Parent(0, 6, -1, false, List.of(1, 2)));
    boolean isDescending = seed % 2 == 1;
    Converter.Builder converter =
        Converter.builder()
            .recipe(Recipe.parse("unnest items as item index n drop empty"))
            .parentKey(FieldPath.parse("id"))
            .deleteWhen("gone");
    converter =
        isDescending
            ? converter.orderByDescending(FieldPath.parse("v"))
            : converter.orderBy(FieldPath.parse("v"));
    String query = "SELECT id || ':' || arrival || ':' || item FROM t ORDER BY id, n";
    Map<Integer, Parent> model = new TreeMap<>();

    for (int start = 0, end; start < feed.size(); start = end) {
      end = start == 0 ? 1 : Math.min(feed.size(), start + 1 + random.nextInt(20));
      lake.add(
          "batch" + (100 + start),
          feed.subList(start, end).stream().map(Parent::json).toArray(String[]::new));
      lake.load(converter).orThrow();
      feed.subList(start, end)
          .forEach(
              parent ->
                  model.merge(
                      parent.id,
                      parent,
                      (earlier, later) ->
                          (isDescending
                                  ? later.version < earlier.version
                                  : later.version >= earlier.version)
                              ? later
                              : earlier));
      assertEquals(rowsOf(model), lake.query(query));
    }

    Path file = directory.resolve("once.parquet");
    converter.build().convert(lake.landing(), file).orThrow();
    assertEquals(rowsOf(model), lake.query(query.replace("FROM t", "FROM '" + file + "'")));
  }

  /** The steps are spread over a whole load, so some lie between the commits of two tables. */
  @ParameterizedTest
  @EnumSource(Faults.Kind.class)
  void eachTableOfASplitHasItsRecordsOnceWhereverALoadFails(
      Faults.Kind kind, @TempDir Path directory) throws IOException, SQLException {
    Random random = new Random(kind.name().length());
    Lake lake = new Lake(directory);
    Map<String, List<Integer>> model = new TreeMap<>();
    Loader.Builder loader =
        lake.loader()
            .table("shop.on_{}")
            .converter(Converter.builder().splitBy(FieldPath.parse("type")).build());
    lake.catalog().close();
    int leftUneven = 0;
    try (Faults faults = new Faults();
        JdbcCatalog catalog = lake.catalog()) {
      Loader faulty = faults.watch(loader, lake.uri());
      boolean hasStruck = true;
      for (int batch = 0, id = 0; hasStruck; batch++) {
        List<String> records = new ArrayList<>();
        for (String type : batch < 3 ? List.of("a", "b") : List.of("a", "b", "late")) {
          model.computeIfAbsent(type, any -> new ArrayList<>()).add(++id);
          records.add(
              "{'type':'"
                  + type
                  + "','id':"
                  + id
                  + ",'v':"
                  + (type.equals("a") ? "1" : "[true]")
                  + "}");
        }
        Collections.shuffle(records, random);
        lake.add("batch" + batch, records.toArray(String[]::new));
        faults.spoil(STEPS_APART * batch + random.nextInt(STEPS_APART), kind);
        try {
          faulty.load(lake.landing()).orThrow();
        } catch (JoistException failed) {
          leftUneven +=
              model.keySet().stream()
                          .map(
                              type -> idsOf(lake, catalog, type).equals(model.get(type).toString()))
                          .distinct()
                          .count()
                      > 1
                  ? 1
                  : 0;
        }
        hasStruck = faults.hasStruck();
        faults.spoil(-1, kind);
        faulty.load(lake.landing()).orThrow();
        model.forEach((type, ids) -> assertEquals(ids.toString(), idsOf(lake, catalog, type)));
      }
      assertEquals(0, LoadSummary.of(faulty.load(lake.landing())).filesLoaded());
    }
    // A load gets over a lost reply by itself.
    assertTrue(
        leftUneven > 0 || kind == Faults.Kind.REPLY_IS_LOST,
        "no fault struck between the commits of two tables");
  }

  private static String idsOf(Lake lake, JdbcCatalog catalog, String type) {
    TableIdentifier name = TableIdentifier.of("shop", "on_" + type);
    return "["
        + (catalog.tableExists(name)
            ? lake.query(catalog.loadTable(name), "SELECT id FROM t ORDER BY id").replace(" ", ", ")
            : "")
        + "]";
  }

  private static String rowsOf(Map<Integer, Parent> model) {
    return model.values().stream()
        .filter(parent -> !parent.isDeleted)
        .flatMap(
            parent ->
                parent.items.stream().map(item -> parent.id + ":" + parent.arrival + ":" + item))
        .collect(joining(" "));
  }
}
