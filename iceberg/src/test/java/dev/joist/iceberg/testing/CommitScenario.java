package dev.joist.iceberg.testing;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.Loader;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Loads random upserts and deletes, and compacts the table at random steps. Storage and catalog
 * calls fail, and a rival loader commits just before a compaction does. After every step, the
 * table's rows must equal an in-memory model.
 */
public final class CommitScenario {
  /** About how many storage and catalog calls a load or a compaction makes at most. */
  private static final int MOST_STEPS = 60;

  private final Path landing;
  private final Random random;
  private final Supplier<String> reader;
  private final Map<Integer, Change> model = new TreeMap<>();
  private final Deque<List<Change>> batches = new ArrayDeque<>();
  private final List<String> log = new ArrayList<>();
  private int batchesSent;

  private record Change(int id, int order, boolean deletes) {
    String json() {
      return "{\"id\":%d,\"v\":%d,\"op\":\"%s\",\"shop\":\"s%d\"%s}\n"
          .formatted(id, order, deletes ? "d" : "u", order % 2, order > 60 ? ",\"late\":1" : "");
    }
  }

  /**
   * Prepares the batches.
   *
   * @param reader gives the table's rows as "id:v", ordered by id and with spaces between them. It
   *     gives an empty string while there is no table.
   */
  public CommitScenario(Path landing, long seed, Supplier<String> reader) {
    this.landing = landing;
    this.reader = reader;
    random = new Random(seed);
    List<Change> changes = new ArrayList<>();
    for (int order = 0; order < 80; order++) {
      changes.addAll(
          Collections.nCopies(
              1 + random.nextInt(2),
              new Change(random.nextInt(24), order, random.nextInt(4) == 0)));
    }
    Collections.shuffle(changes, random);
    changes.add(0, new Change(99, 0, false));
    for (int from = 0, to; from < changes.size(); from = to) {
      to = Math.min(changes.size(), from + 4 + random.nextInt(10));
      batches.add(changes.subList(from, to));
    }
  }

  /**
   * Runs all steps.
   *
   * @param table names the table, and its warehouse
   * @param catalog the URI of that warehouse's JDBC catalog
   * @param exhaustiveBatches how many of the first batches meet the fault at each of their steps in
   *     turn
   */
  public void run(Loader.Builder table, String catalog, Faults.Kind kind, int exhaustiveBatches)
      throws IOException, SQLException {
    Path rejects = landing.resolve("_bad");
    table.converter(
        Converter.builder()
            .primaryKey(FieldPath.parse("id"))
            .orderBy(FieldPath.parse("v"))
            .deleteWhen("op = 'd'")
            .partitionBy("shop")
            .rejects(rejects)
            .maxRejects(1)
            .build());
    Loader rival = table.catalog(catalog).build();
    try (Faults faults = new Faults()) {
      Loader loader = faults.watch(table, catalog);
      while (!batches.isEmpty()) {
        load(loader, faults, kind, /* isExhaustive= */ batchesSent < exhaustiveBatches);
        if (random.nextBoolean()) {
          compact(loader, rival, faults, kind);
        }
      }
    }
    rival.table().compact(1);
    check();
    assertEquals(0, LoadSummary.of(rival.load(Input.of(landing))).filesLoaded(), log::toString);
    try (Stream<Path> files = Files.list(rejects)) {
      assertEquals(batchesSent, files.count(), log::toString);
    }
  }

  private void load(Loader loader, Faults faults, Faults.Kind kind, boolean isExhaustive)
      throws IOException {
    String before = rows();
    sendBatch();
    int step = isExhaustive ? 0 : random.nextInt(MOST_STEPS);
    do {
      log.add("load " + kind + " at " + step);
      faults.spoil(step++, kind);
      boolean loaded = passes(() -> loader.load(Input.of(landing)).orThrow());
      String now = reader.get();
      assertTrue(now.equals(rows()) || (!loaded && now.equals(before)), () -> log + ": " + now);
    } while (isExhaustive && faults.hasStruck());
    faults.spoil(-1, kind);
    loader.load(Input.of(landing)).orThrow();
    check();
  }

  private void compact(Loader loader, Loader rival, Faults faults, Faults.Kind kind) {
    int step = random.nextBoolean() ? random.nextInt(MOST_STEPS / 2) : -1;
    int rivalsMove = batches.isEmpty() ? 0 : random.nextInt(4);
    log.add("compact " + kind + " at " + step + " with the rival's move " + rivalsMove);
    faults.spoil(step, kind);
    faults.beforeCommit(
        () -> {
          if (rivalsMove > 0) {
            Uncheck.run(this::sendBatch);
            rival.load(Input.of(landing)).orThrow();
          }
          if (rivalsMove > 2) {
            rival.table().compact(1);
          }
        });
    assertTrue(passes(() -> loader.table().compact(1 + random.nextInt(3))) || step >= 0);
    faults.beforeCommit(() -> {});
    check();
  }

  private void sendBatch() throws IOException {
    List<Change> batch = batches.remove();
    batch.forEach(
        change ->
            model.merge(change.id, change, (old, next) -> old.order > next.order ? old : next));
    Files.writeString(
        Files.createDirectories(landing).resolve(batchesSent + ".jsonl"),
        batch.stream().map(Change::json).collect(joining()) + "{broken " + batchesSent++ + "\n");
  }

  private void check() {
    assertEquals(rows(), reader.get(), log::toString);
  }

  private String rows() {
    return model.values().stream()
        .filter(change -> !change.deletes)
        .map(change -> change.id + ":" + change.order)
        .collect(joining(" "));
  }

  private boolean passes(Runnable run) {
    try {
      run.run();
      return true;
    } catch (JoistException e) {
      assertTrue(e.getMessage().contains("a fault"), () -> log + ": " + e);
      return false;
    }
  }
}
