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
 * The record of the files and batch ids that one version of a table has loaded. A file is
 * identified by its {@link Place}, which is its URI. Each loaded file has a ledger entry, with its
 * size and checksums. Only the entries for the URIs passed to {@link #read} are kept in memory, so
 * that memory use depends on the input and not on the table's age.
 *
 * <p>The ledger is stored as JSON lines in a few files. A table property lists those files, and
 * changes in the same commit as the rows. The ledger is append-only, so a rollback of the table
 * does not erase its entries. Instead, a load is "in effect" only while the table's current
 * snapshot descends from it, and the files of any other load count as not loaded. Each load records
 * the id of the previous load, so that the loads in effect can be traced back from the latest one.
 */
public final class Ledger {
  /** The key in a snapshot's summary whose value is the id of the load that made the snapshot. */
  public static final String LOAD_ID = "joist.load";

  private final StorageIO io;
  private final LedgerIndex index;
  private final Map<String, CommittedLoad> commits = new LinkedHashMap<>();
  private final Set<String> inEffect = new HashSet<>();
  private final Map<Place, LoadedFile> entries = new HashMap<>();
  private final Map<String, LoadedArchive> archives = new HashMap<>();
  private boolean hasBatch;
  private Lineage lineage = new Lineage("", List.of());

  /**
   * A callback that receives one JSON line of the ledger, with the id of the load that wrote it.
   */
  private interface Taker {
    void take(String load, LedgerLog.Line line) throws IOException;
  }

  /**
   * A callback that receives a deleted primary key, with the {@code --order-by} value of the record
   * that deleted it.
   */
  public interface DeletionTaker {
    void take(byte[] key, byte[] order) throws IOException;
  }

  private Ledger(LedgerIndex index, StorageIO io) {
    this.index = index;
    this.io = io;
  }

  /**
   * Reads a table's ledger, keeping what it says about the given file URIs and batch id. The ledger
   * is empty if {@code table} is null.
   */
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
   * Returns the ledger entry of the file that was last loaded from a URI. Returns empty if there is
   * no such file, or if the ledger says that the file has since moved. The URI must be one of those
   * passed to {@link #read}.
   */
  Optional<LoadedFile> entry(Place place) {
    return Optional.ofNullable(entries.get(place));
  }

  public boolean hasBatch() {
    return hasBatch;
  }

  /** Returns the load with this id if it was ever committed, even if it was rolled back since. */
  public Optional<CommittedLoad> commit(String id) {
    return Optional.ofNullable(commits.get(id));
  }

  /**
   * Returns whether this ledger and another version of it have the same entries. Only the file URIs
   * and the batch id that were passed to {@link #read} are compared.
   */
  boolean agreesWith(Ledger other) {
    return hasBatch == other.hasBatch && entries.equals(other.entries);
  }

  /**
   * Returns whether the table's current snapshot descends from any load. {@link #amendLastLoad} may
   * be called only if it does.
   */
  public boolean hasLoads() {
    return !lineage.head().isEmpty();
  }

  /**
   * Returns whether a load's snapshot was cherry-picked onto the table after the last ordinary
   * load. If so, {@link #amendLastLoad} must not be used, since it could attribute the
   * cherry-picked files to that earlier, ordinary load. A rollback to the ordinary load would then
   * remove their rows, but the files would still count as loaded.
   */
  public boolean hasNewCherryPicks() {
    return !lineage.picked().isEmpty();
  }

  /** Returns the files that store this ledger in the table's directory. */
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

  /**
   * Passes the entry of every loaded file to a consumer, including files whose URIs were not passed
   * to {@link #read}. Loads that were rolled back are left out. This reads the ledger from storage
   * again.
   */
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
   * Returns the ledger entries that pass a test, the oldest first. An entry is left out if a newer
   * entry has replaced it, because its file grew or moved. {@code test} is called even for the
   * replaced entries.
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

  /** Returns the completely loaded archives, by their URIs. */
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
   * Records a new load: writes new ledger files, and lists them in the table property {@code
   * joist.ledger}. The transaction must already contain the load's snapshot. Returns the locations
   * of the new files.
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

  /**
   * Like {@link #addLoad}, but for input files that add no row, such as a file that was loaded and
   * has since moved to a new URI. The files are recorded as part of the last load, so no snapshot
   * is needed.
   */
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
    // Lines from rolled-back loads must be ignored, but those loads are known only after the whole
    // ledger is read. So first collect each line's update as a Runnable, and at the end run only
    // the updates of the loads that were not rolled back.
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

  /**
   * Returns the action that applies one stored ledger line to this object's fields. Returns empty
   * unless the line is about one of the given file URIs, the given batch id, or an archive.
   */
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
