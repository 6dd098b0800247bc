package dev.joist.iceberg.ledger;

import dev.joist.iceberg.catalog.StorageIO;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a table has loaded. Of its files it holds only those that were asked for, so
 * that memory follows the input and not the table's age.
 *
 * <p>A property of the table names its files, and changes in the same commit as the rows. Nothing
 * is ever taken out: each load names the one before it, and those count that lead up to the current
 * snapshot.
 */
public final class Ledger {
  /** The key, in a snapshot's summary, of the load that made it. */
  public static final String LOAD_ID = "joist.load";

  /** Engines that remove orphan files pass over such a name. */
  private static final String DIRECTORY = "/_joist";

  private final StorageIO io;
  private final Index index;
  private final Map<String, Commit> commits = new LinkedHashMap<>();
  private final Set<String> inEffect = new HashSet<>();
  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<String, LoadedArchive> archives = new HashMap<>();
  private boolean hasBatch;
  private Lineage lineage = new Lineage("", List.of());

  /** Takes a line that belongs to a load. */
  private interface Taker {
    void take(String load, Log.Line line) throws IOException;
  }

  /** Takes a deleted key, with the order at which it was deleted. */
  public interface DeletionTaker {
    void take(byte[] key, byte[] order) throws IOException;
  }

  private Ledger(Index index, StorageIO io) {
    this.index = index;
    this.io = io;
  }

  /** Reads what a table, if there is one, knows of some places and of a batch. */
  public static Ledger read(
      @Nullable TableMetadata table, StorageIO io, Set<String> places, @Nullable String batch)
      throws IOException {
    Ledger ledger = new Ledger(table == null ? Index.EMPTY : Index.of(table), io);
    if (table != null) {
      ledger.fill(table, places, batch);
    }
    return ledger;
  }

  /** Returns the directory of a ledger, from the location of its table. */
  public static String directory(String table) {
    return LocationUtil.stripTrailingSlash(table) + DIRECTORY;
  }

  public Optional<Entry> entry(String place) {
    return Optional.ofNullable(entries.get(place));
  }

  public boolean hasBatch() {
    return hasBatch;
  }

  /** Returns a load that was ever committed, even if it was rolled back since. */
  public Optional<Commit> commit(String id) {
    return Optional.ofNullable(commits.get(id));
  }

  /** Returns whether two versions of a ledger say the same about what was asked. */
  public boolean agreesWith(Ledger other) {
    return hasBatch == other.hasBatch && entries.equals(other.entries);
  }

  /** Returns the locations of its files. */
  public Set<String> files() {
    return index.locations();
  }

  /** Gives every file that is loaded, whether it was asked for or not. */
  public void forEachEntry(Consumer<Entry> taker) throws IOException {
    read(
        index.loads(),
        (load, line) -> {
          if (line.has("file") && inEffect.contains(load)) {
            taker.accept(entry(line));
          }
        });
  }

  /** Returns the archives that are loaded whole, by their places. */
  Map<String, LoadedArchive> archives() {
    return archives;
  }

  public void forEachDeletion(DeletionTaker taker) throws IOException {
    read(
        index.deletions(),
        (load, line) -> {
          if (line.has("key") && inEffect.contains(load)) {
            taker.take(
                HexFormat.of().parseHex(line.text("key")),
                HexFormat.of().parseHex(line.text("order")));
          }
        });
  }

  /**
   * Writes the files that add a load to it, and names them in the transaction that has made that
   * load's snapshot. Returns their locations.
   */
  public Set<String> extend(Posting posting, Transaction transaction) throws IOException {
    Snapshot snapshot = transaction.table().currentSnapshot();
    String stem = directory(transaction.table().location()) + "/" + snapshot.snapshotId();
    try (Log.Addition lines = new Log.Addition()) {
      lines.add(
          "load",
          posting.id(),
          "parent",
          lineage.head(),
          "snapshot",
          snapshot.snapshotId(),
          "sequence",
          snapshot.sequenceNumber());
      for (String picked : lineage.picked()) {
        lines.add("picked", picked);
      }
      if (posting.batch() != null) {
        lines.add("batch", posting.batch());
      }
      for (Entry entry : posting.entries()) {
        lines.add(
            "file",
            entry.place(),
            "size",
            entry.size(),
            "version",
            entry.version(),
            "digest",
            entry.digest());
      }
      for (LoadedArchive archive : posting.archives()) {
        lines.add(
            "archive",
            archive.place(),
            "size",
            archive.size(),
            "version",
            archive.version(),
            "choice",
            archive.choice(),
            "members",
            archive.members());
      }
      Log.Addition deletions = posting.deletions();
      Index next =
          new Index(
              index.loads().and(lines, stem + ".loads.gz", io),
              deletions == null
                  ? index.deletions()
                  : index.deletions().and(deletions, stem + ".deletions.gz", io));
      transaction.updateProperties().set(Index.PROPERTY, next.toString()).commit();
      Set<String> written = new HashSet<>(next.locations());
      written.removeAll(files());
      return written;
    }
  }

  private void fill(TableMetadata table, Set<String> places, @Nullable String batch)
      throws IOException {
    List<Map.Entry<String, Entry>> found = new ArrayList<>();
    List<Map.Entry<String, LoadedArchive>> whole = new ArrayList<>();
    List<String> withBatch = new ArrayList<>();
    List<Map.Entry<String, String>> picks = new ArrayList<>();
    read(
        index.loads(),
        (load, line) -> {
          if (line.has("load")) {
            commits.put(
                load,
                new Commit(
                    load, line.text("parent"), line.number("snapshot"), line.number("sequence")));
          } else if (line.has("picked")) {
            picks.add(Map.entry(load, line.text("picked")));
          } else if (line.has("batch") && line.text("batch").equals(batch)) {
            withBatch.add(load);
          } else if (line.has("file") && places.contains(line.text("file"))) {
            found.add(Map.entry(load, entry(line)));
          } else if (line.has("archive")) {
            whole.add(Map.entry(load, archive(line)));
          }
        });
    lineage = Lineage.of(table, List.copyOf(commits.values()), io);
    for (String load = lineage.head(); !load.isEmpty() && inEffect.add(load); ) {
      load =
          commit(load).orElseThrow(() -> new DamagedLedger("it lacks one of its loads")).parent();
    }
    inEffect.addAll(
        picks.stream()
            .filter(pick -> inEffect.contains(pick.getKey()))
            .map(Map.Entry::getValue)
            .toList());
    inEffect.addAll(lineage.picked());
    hasBatch = withBatch.stream().anyMatch(inEffect::contains);
    found.stream()
        .filter(pair -> inEffect.contains(pair.getKey()))
        .forEach(pair -> entries.put(pair.getValue().place(), pair.getValue()));
    whole.stream()
        .filter(pair -> inEffect.contains(pair.getKey()))
        .forEach(pair -> archives.put(pair.getValue().place(), pair.getValue()));
  }

  private void read(Log log, Taker taker) throws IOException {
    AtomicReference<String> load = new AtomicReference<>("");
    log.read(
        io,
        line ->
            taker.take(
                load.updateAndGet(same -> line.has("load") ? line.text("load") : same), line));
  }

  private static Entry entry(Log.Line line) {
    return new Entry(
        line.text("file"), line.number("size"), line.text("version"), line.text("digest"));
  }

  private static LoadedArchive archive(Log.Line line) {
    return new LoadedArchive(
        line.text("archive"),
        line.number("size"),
        line.text("version"),
        line.text("choice"),
        (int) line.number("members"));
  }
}
