package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.LocalStorage;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Whatever the order of the upserts and deletes, and whichever storage or catalog call fails, the
 * table ends up equal to an in-memory model.
 */
class CommitProperties {
  private record Change(int id, int order, boolean deletes) {
    String json() {
      return "{'id':%d,'v':%d,'op':'%s','shop':'s%d'%s}"
          .formatted(id, order, deletes ? "d" : "u", order % 2, order > 20 ? ",'late':1" : "");
    }
  }

  @Property(seed = "13")
  void theTableEqualsAModelWhicheverStepOfALoadFails(@ForAll Faults.Kind kind)
      throws IOException, SQLException {
    Random random = new Random(Long.getLong("joist.seed", 13) + kind.name().length());
    Path directory = Files.createTempDirectory("joist");
    Lake lake = new Lake(directory);
    Map<Integer, Change> model = new TreeMap<>();
    List<List<Change>> batches = batches(random);
    try (Faults faults = new Faults()) {
      Loader loader =
          faults.loader(
              lake,
              Lake.keyed().partitionBy("shop").rejects(directory.resolve("bad")).maxRejects(1));
      for (int batch = 0; batch < batches.size(); batch++) {
        String before = rows(model);
        batches
            .get(batch)
            .forEach(
                change ->
                    model.merge(
                        change.id, change, (old, next) -> old.order > next.order ? old : next));
        lake.add(
            "" + batch,
            batches.get(batch).stream().map(Change::json).collect(joining("\n")),
            "{broken " + batch);
        // The first two batches create the table and replace rows. Each is loaded repeatedly, with
        // the fault injected one step later each time.
        int step = batch < 2 ? 0 : random.nextInt(30);
        do {
          faults.spoil(step++, kind);
          boolean loaded = passes(() -> loader.load(lake.landing()));
          String now =
              lake.catalog().tableExists(Lake.NAME)
                  ? lake.query("SELECT id || ':' || v FROM t ORDER BY id")
                  : "";
          assertTrue(
              now.equals(rows(model)) || (!loaded && now.equals(before)),
              kind + " at step " + step + ": " + now);
        } while (batch < 2 && faults.hasStruck());
        faults.spoil(-1, Faults.Kind.FAILS);
        loader.load(lake.landing()).orThrow();
        assertEquals(rows(model), lake.query("SELECT id || ':' || v FROM t ORDER BY id"));
        assertEquals(batch + 1, lake.table().history().size());
        try (Stream<Path> rejects = Files.list(directory.resolve("bad"))) {
          assertEquals(batch + 1, rejects.count());
        }
      }
    } finally {
      LocalStorage.HERE.path(directory).delete();
    }
  }

  /** Returns changes of a few keys, shuffled, some of them twice, and cut into batches. */
  private static List<List<Change>> batches(Random random) {
    List<Change> changes = new ArrayList<>();
    for (int order = 0; order < 40; order++) {
      changes.addAll(
          Collections.nCopies(
              1 + random.nextInt(2), new Change(random.nextInt(8), order, random.nextInt(4) == 0)));
    }
    Collections.shuffle(changes, random);
    changes.add(0, new Change(9, 0, false));
    List<List<Change>> batches = new ArrayList<>();
    for (int from = 0, to; from < changes.size(); from = to) {
      to = Math.min(changes.size(), from + 4 + random.nextInt(10));
      batches.add(changes.subList(from, to));
    }
    return batches;
  }

  private static String rows(Map<Integer, Change> model) {
    return model.values().stream()
        .filter(change -> !change.deletes)
        .map(change -> change.id + ":" + change.order)
        .collect(joining(" "));
  }

  private static boolean passes(Supplier<Result> load) {
    try {
      assertTrue(load.get().ok());
      return true;
    } catch (JoistException e) {
      assertTrue(e.getMessage().contains("a fault"), e::toString);
      return false;
    }
  }
}
