package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.LocalStorage;
import dev.joist.inference.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.util.SnapshotUtil;

/** Whatever is done to a table and its copies, no file is deleted that any of them still needs. */
class DeletionProperties {
  private static final int STEPS = 30;
  private static final int MOST_TABLES = 4;

  @Property(seed = "19")
  void everyRetainedSnapshotOfEveryTableReadsWhole(
      @ForAll @IntRange(min = 2, max = 3) int formatVersion) throws IOException {
    Path directory = Files.createTempDirectory("joist");
    Lake lake = new Lake(directory);
    try (JdbcCatalog catalog = lake.catalog()) {
      World world =
          new World(lake, catalog, new Random(Long.getLong("joist.seed", 19) * 2 + formatVersion));
      world.start(formatVersion);
      for (int step = 0; step < STEPS; step++) {
        world.takeRandomStep();
        world.check();
      }
      assertTrue(
          world.rowsBySnapshot.size() > 2 * world.retainedSnapshots(),
          "too few snapshots have expired to show anything");
    } finally {
      LocalStorage.HERE.path(directory).delete();
    }
  }

  private static final class World {
    private final Lake lake;
    private final JdbcCatalog catalog;
    private final Random random;
    private final List<TableIdentifier> tables = new ArrayList<>(List.of(Lake.NAME));
    private final Map<Integer, Integer> newestOrder = new TreeMap<>();
    private final Map<Long, String> rowsBySnapshot = new HashMap<>();
    private final List<String> steps = new ArrayList<>();

    World(Lake lake, JdbcCatalog catalog, Random random) {
      this.lake = lake;
      this.catalog = catalog;
      this.random = random;
    }

    void start(int formatVersion) throws IOException {
      load(Lake.NAME);
      catalog
          .loadTable(Lake.NAME)
          .updateProperties()
          .set(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion))
          .set("joist.snapshots-kept", "2")
          .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "2")
          .commit();
    }

    void takeRandomStep() throws IOException {
      TableIdentifier name = tables.get(random.nextBoolean() ? 0 : random.nextInt(tables.size()));
      Table table = catalog.loadTable(name);
      List<Long> history = SnapshotUtil.currentAncestorIds(table);
      int choice = random.nextInt(12);
      if (choice == 0 && history.size() > 1) {
        steps.add("roll back " + name);
        table.manageSnapshots().rollbackTo(history.get(1)).commit();
      } else if (choice == 1 && !history.isEmpty() && table.refs().size() == 1) {
        steps.add("tag " + name);
        table.manageSnapshots().createTag("kept", history.get(0)).commit();
      } else if (choice <= 3 && tables.size() < MOST_TABLES) {
        copy(table, TableIdentifier.of("shop", "copy" + tables.size()));
      } else {
        load(name);
      }
    }

    /**
     * Registers the same metadata again, or makes what {@code SHOW CREATE TABLE} describes, with or
     * without its location.
     */
    private void copy(Table original, TableIdentifier name) {
      int kind = (tables.size() + steps.size()) % 3;
      steps.add("copy " + original.name() + " to " + name + " in way " + kind);
      TableMetadata metadata = ((BaseTable) original).operations().current();
      if (kind == 0) {
        catalog.registerTable(name, metadata.metadataFileLocation());
      } else {
        catalog
            .buildTable(name, original.schema())
            .withProperties(original.properties())
            .withProperty(
                TableProperties.FORMAT_VERSION, Integer.toString(metadata.formatVersion()))
            .withLocation(kind == 1 ? original.location() : null)
            .create();
      }
      tables.add(name);
    }

    /**
     * A batch replaces rows in several files, so that their deletion vectors share a Puffin file.
     */
    private void load(TableIdentifier name) throws IOException {
      steps.add("load " + name);
      int order = steps.size();
      List<Integer> keys =
          random.ints(0, 12).distinct().limit(1 + random.nextInt(4)).boxed().toList();
      keys.forEach(key -> newestOrder.put(key, order));
      lake.add(
          "batch" + order,
          keys.stream()
              .map(key -> "{'id':" + key + ",'v':" + order + ",'op':'u'}")
              .toArray(String[]::new));
      Result result =
          lake.loader()
              .table(name.toString())
              .converter(Lake.keyed().build())
              .build()
              .load(lake.landing());
      assertFalse(result.notes().toString().contains("maintenance"), result.notes()::toString);
      String rows =
          newestOrder.entrySet().stream()
              .map(row -> row.getKey() + ":" + row.getValue())
              .collect(joining(" "));
      rowsBySnapshot.put(LoadSummary.of(result).snapshot().orElseThrow(), rows);
      // The load may have added a second snapshot by compacting.
      rowsBySnapshot.put(catalog.loadTable(name).currentSnapshot().snapshotId(), rows);
    }

    void check() {
      Set<Long> seen = new HashSet<>();
      for (TableIdentifier name : tables) {
        Table table = catalog.loadTable(name);
        for (Snapshot snapshot : table.snapshots()) {
          if (seen.add(snapshot.snapshotId())) {
            assertEquals(
                rowsBySnapshot.get(snapshot.snapshotId()),
                lake.query(
                    table.newScan().useSnapshot(snapshot.snapshotId()),
                    "SELECT id || ':' || v FROM t ORDER BY id"),
                steps::toString);
          }
        }
      }
    }

    long retainedSnapshots() {
      return SnapshotUtil.currentAncestorIds(catalog.loadTable(Lake.NAME)).size();
    }
  }
}
