package dev.joist.iceberg.internal.ledger;

import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.StorageIO;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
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

  private final StorageIO io;
  private final LedgerIndex index;
  private final Map<String, CommittedLoad> commits = new LinkedHashMap<>();
  private final Set<String> inEffect = new HashSet<>();
  private final Map<Place, LoadedFile> entries = new HashMap<>();
  private final Map<String, LoadedArchive> archives = new HashMap<>();
  private boolean hasBatch;
  private Lineage lineage = new Lineage("", List.of());

  /** Takes a line that belongs to a load. */
  private interface Taker {
    void take(String load, LedgerLog.Line line) throws IOException;
  }

  /** Takes a deleted key, with the order at which it was deleted. */
  public interface DeletionTaker {
    void take(byte[] key, byte[] order) throws IOException;
  }

  private Ledger(LedgerIndex index, StorageIO io) {
    this.index = index;
    this.io = io;
  }

  /** Reads what a table, if there is one, knows of some places and of a batch. */
  public static Ledger read(
      @Nullable TableMetadata table, StorageIO io, Set<Place> places, @Nullable String batch)
      throws IOException {
    Ledger ledger = new Ledger(table == null ? LedgerIndex.EMPTY : LedgerIndex.of(table, io), io);
    if (table != null) {
      ledger.fill(table, places, batch);
    }
    return ledger;
  }

  /**
   * Returns the file that was last loaded from a place that was asked for, unless it has moved on.
   */
  Optional<LoadedFile> entry(Place place) {
    return Optional.ofNullable(entries.get(place));
  }

  public boolean hasBatch() {
    return hasBatch;
  }

  /** Returns a load that was ever committed, even if it was rolled back since. */
  public Optional<CommittedLoad> commit(String id) {
    return Optional.ofNullable(commits.get(id));
  }

  /** Returns whether two versions of a ledger say the same about what was asked. */
  boolean agreesWith(Ledger other) {
    return hasBatch == other.hasBatch && entries.equals(other.entries);
  }

  /** Returns whether a load is in effect, to which lines can be added without a new one. */
  public boolean hasLoads() {
    return !lineage.head().isEmpty();
  }

  /** Returns its own files, as they lie in the table's directory. */
  public LedgerFiles files(TableMetadata table) {
    return new LedgerFiles(table, index, commits.values());
  }

  /** Returns whether a file was ever loaded from a directory, or from below it. */
  public boolean hasFilesIn(StoragePath directory) throws IOException {
    String prefix = directory.identity() + "/";
    AtomicBoolean any = new AtomicBoolean();
    forEachEntry(entry -> any.compareAndSet(false, entry.place().uri().startsWith(prefix)));
    return any.get();
  }

  /** Gives every file that was ever loaded, whether it was asked for or not. */
  void forEachEntry(Consumer<LoadedFile> taker) throws IOException {
    read(
        index.loads(),
        (load, line) -> {
          if (line.has("file") && inEffect.contains(load)) {
            taker.accept(LoadLines.entry(line));
          }
        });
  }

  /**
   * Returns the loaded files that pass a test, the oldest first, but for those that another has
   * continued. The test sees those too.
   */
  List<LoadedFile> entries(Predicate<LoadedFile> test) throws IOException {
    Map<Place, List<LoadedFile>> byPlace = new LinkedHashMap<>();
    read(
        index.loads(),
        (load, line) -> {
          if (line.has("file") && inEffect.contains(load)) {
            LoadedFile file = LoadLines.entry(line);
            if (test.test(file)) {
              byPlace.computeIfAbsent(file.place(), place -> new ArrayList<>()).add(file);
            }
          } else if (line.has("continued") && inEffect.contains(load)) {
            byPlace
                .getOrDefault(new Place(line.text("continued")), new ArrayList<>())
                .removeIf(file -> LoadLines.continues(line, file));
          }
        });
    return byPlace.values().stream().flatMap(List::stream).toList();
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
  public Set<String> addLoad(LedgerUpdate ledgerUpdate, Transaction transaction)
      throws IOException {
    Snapshot snapshot = transaction.table().currentSnapshot();
    return extend(
        new CommittedLoad(
            ledgerUpdate.id(), lineage.head(), snapshot.snapshotId(), snapshot.sequenceNumber()),
        lineage.picked(),
        ledgerUpdate,
        transaction);
  }

  /** Like {@link #addLoad}, for files that bring no row. They count as part of the last load. */
  public void amendLastLoad(LedgerUpdate ledgerUpdate, Transaction transaction) throws IOException {
    extend(commit(lineage.head()).orElseThrow(), List.of(), ledgerUpdate, transaction);
  }

  private Set<String> extend(
      CommittedLoad load, List<String> picked, LedgerUpdate ledgerUpdate, Transaction transaction)
      throws IOException {
    LedgerFiles files = files(((BaseTransaction) transaction).currentMetadata());
    try (LedgerLog.Addition lines = new LedgerLog.Addition()) {
      LoadLines.write(load, lines);
      for (String other : picked) {
        lines.add("picked", other);
      }
      if (ledgerUpdate.batch() != null) {
        lines.add("batch", ledgerUpdate.batch());
      }
      for (LoadedFile file : ledgerUpdate.continued()) {
        LoadLines.writeContinued(file, lines);
      }
      for (LoadedFile file : ledgerUpdate.entries()) {
        LoadLines.write(file, lines);
      }
      for (LoadedArchive archive : ledgerUpdate.archives()) {
        LoadLines.write(archive, lines);
      }
      LedgerIndex next =
          new LedgerIndex(
              transaction.table().uuid().toString(),
              index
                  .loads()
                  .and(lines, files.newLocation(LedgerFiles.LOADS), files::isInOwnDirectory, io),
              index
                  .deletions()
                  .and(
                      ledgerUpdate.deletions(),
                      files.newLocation(LedgerFiles.DELETIONS),
                      files::isInOwnDirectory,
                      io));
      transaction.updateProperties().set(LedgerIndex.PROPERTY, next.toString()).commit();
      Set<String> written = new HashSet<>(next.locations());
      written.removeAll(index.locations());
      return written;
    }
  }

  private void fill(TableMetadata table, Set<Place> places, @Nullable String batch)
      throws IOException {
    // Which loads are in effect is known only once all of them are read.
    List<Map.Entry<String, Runnable>> effects = new ArrayList<>();
    List<Map.Entry<String, String>> picks = new ArrayList<>();
    read(
        index.loads(),
        (load, line) -> {
          if (line.has("load")) {
            commits.put(load, LoadLines.commit(line));
          } else if (line.has("picked")) {
            picks.add(Map.entry(load, line.text("picked")));
          } else {
            effectOf(line, places, batch).ifPresent(effect -> effects.add(Map.entry(load, effect)));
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
    effects.stream()
        .filter(effect -> inEffect.contains(effect.getKey()))
        .forEach(effect -> effect.getValue().run());
  }

  /** Returns what a line does to the answers, if it bears on what was asked. */
  private Optional<Runnable> effectOf(
      LedgerLog.Line line, Set<Place> places, @Nullable String batch) {
    if (line.has("batch") && line.text("batch").equals(batch)) {
      return Optional.of(() -> hasBatch = true);
    }
    if (line.has("file") && places.contains(new Place(line.text("file")))) {
      LoadedFile file = LoadLines.entry(line);
      return Optional.of(() -> entries.put(file.place(), file));
    }
    if (line.has("continued") && places.contains(new Place(line.text("continued")))) {
      return Optional.of(
          () ->
              entries.computeIfPresent(
                  new Place(line.text("continued")),
                  (place, file) -> LoadLines.continues(line, file) ? null : file));
    }
    if (line.has("archive")) {
      LoadedArchive archive = LoadLines.archive(line);
      return Optional.of(() -> archives.put(archive.place(), archive));
    }
    return Optional.empty();
  }

  private void read(LedgerLog log, Taker taker) throws IOException {
    AtomicReference<String> load = new AtomicReference<>("");
    log.read(
        io,
        line ->
            taker.take(
                load.updateAndGet(same -> line.has("load") ? line.text("load") : same), line));
  }
}
