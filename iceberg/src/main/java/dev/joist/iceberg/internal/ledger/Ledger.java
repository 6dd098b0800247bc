package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import dev.joist.shaded.org.apache.commons.io.function.IOPredicate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The record of the files, batch ids and deleted keys that one version of a table has loaded. Each
 * question reads only the rows that can answer it, so a load's cost follows its input and not the
 * table's age.
 *
 * <p>The rows are stored in a {@link LedgerTable} just before the table's own commit. That commit
 * names them in a table property, and so is the one moment at which they come to count. No row is
 * ever taken out. Instead, a load is "in effect" only while the table's current snapshot descends
 * from it, and the files of any other load count as not loaded.
 */
public final class Ledger {
  /** The key in a snapshot's summary whose value is the id of the load that made the snapshot. */
  public static final String LOAD_ID = "joist.load";

  /**
   * The key in the summary of a compaction's snapshot which shows that the table has had loads.
   * Once their snapshots have expired, nothing else tells a replica from a table that only
   * inherited the ledger's property.
   */
  public static final String AFTER_LOADS = "joist.after-loads";

  /**
   * How many archives are looked up one by one. For more, it is cheaper to read all of them at
   * once.
   */
  private static final int MOST_SINGLE_ARCHIVES = 16;

  private final @Nullable LedgerSource source;
  private final Lineage lineage;
  private final RowsInEffect rows;
  private final LoadedFiles files;
  private final boolean hasBatch;
  private @Nullable CommitState state;
  private int archivesLookedUp;
  private @Nullable Map<String, LoadedArchive> allArchives;

  /**
   * Receives a deleted primary key, with the {@code --order-by} value of the record that deleted
   * it.
   */
  public interface DeletionTaker {
    void take(byte[] key, byte[] order) throws IOException;
  }

  private Ledger(
      @Nullable LedgerSource source,
      Lineage lineage,
      Set<Place> places,
      KnownEntries known,
      @Nullable String batch)
      throws IOException {
    this.source = source;
    this.lineage = lineage;
    rows =
        source == null
            ? RowsInEffect.NONE
            : new RowsInEffect(source.rows(), source.chain(), lineage.inEffect());
    files = new LoadedFiles(rows, places, known);
    hasBatch =
        batch != null
            && !rows.newest(
                    LedgerQuery.of(List.of(Lookups.batch(batch))),
                    1,
                    row -> LedgerLine.of(row).text("batch").equals(batch))
                .isEmpty();
  }

  /**
   * Opens a table's ledger, and reads what it says about the given files and batch id. The ledger
   * is empty if {@code table} is null.
   */
  public static Ledger read(
      @Nullable TableMetadata table,
      CatalogConnection connection,
      Set<Place> places,
      KnownEntries known,
      @Nullable String batch)
      throws IOException {
    if (table == null) {
      return new Ledger(null, Lineage.NONE, places, known, batch);
    }
    LedgerSource source = LedgerSource.open(table, connection).orElse(null);
    return new Ledger(
        source,
        Lineage.of(table, source == null ? null : source.chain(), connection.io()),
        places,
        known,
        batch);
  }

  /**
   * Returns the metadata file of the ledger table's version that a table names, if it names one.
   */
  public static Optional<String> metadataFileNamedBy(TableMetadata table) {
    return LedgerSource.propertyOf(table)
        .filter(property -> property.has("metadata"))
        .map(property -> property.text("metadata"));
  }

  /**
   * Returns whether a table has a snapshot that a load made, or that is marked with {@link
   * #AFTER_LOADS}.
   */
  public static boolean hasSnapshotOfLoads(TableMetadata table) {
    return table.snapshots().stream()
        .map(Snapshot::summary)
        .filter(Objects::nonNull)
        .anyMatch(summary -> summary.containsKey(LOAD_ID) || summary.containsKey(AFTER_LOADS));
  }

  /** Returns a ledger to which every file is new. */
  public static Ledger empty() throws IOException {
    return new Ledger(null, Lineage.NONE, Set.of(), new KnownEntries(), null);
  }

  LoadedFiles files() {
    return files;
  }

  /**
   * Returns whether one of the input's files is loaded, going by its place, size and version alone.
   */
  public boolean has(InputFile file) {
    return !file.isStream() && files.entry(file.place()).filter(file::looksLike).isPresent();
  }

  /**
   * Returns how many bytes one of the input's files had when it was last loaded from its place; 0
   * if it never was.
   */
  public long loadedSizeOf(InputFile file) {
    return files.entry(file.place()).map(loaded -> loaded.contents().stored().size()).orElse(0L);
  }

  /**
   * Returns the commit of the load that made a snapshot, even if that has expired or was rolled
   * back.
   */
  public Optional<LedgerCommit> commitOf(long sequence, long snapshot) throws IOException {
    return source == null
        ? Optional.empty()
        : Optional.of(source.chain().atSequence(sequence))
            .filter(commit -> commit.snapshot() == snapshot);
  }

  /** Returns whether the current snapshot descends from a commit's load. */
  public boolean isInEffect(LedgerCommit commit) {
    return rows.numbers().contains(commit.number());
  }

  public boolean hasBatch() {
    return hasBatch;
  }

  /**
   * Returns the commit of the load with this id if it was ever made, even if it was rolled back
   * since.
   */
  public Optional<LedgerCommit> commit(String load) throws IOException {
    if (source == null) {
      return Optional.empty();
    }
    List<LedgerRow> attempts = new ArrayList<>();
    source.rows().find(LedgerQuery.of(List.of(Lookups.load(load))), attempts::add);
    List<LedgerRow> made = source.chain().committed(attempts);
    return made.isEmpty()
        ? Optional.empty()
        : Optional.of(source.chain().commitAt(made.get(0).commit()));
  }

  /**
   * Returns the evidence of the loads that the current snapshot descends from, as JSON; empty if
   * they kept none.
   */
  public Optional<String> evidence() throws IOException {
    return state().evidence();
  }

  /**
   * Returns how the table was set up at the last load that the current snapshot descends from. If
   * that load kept no settings, or there is none, returns those from before the first load that
   * did.
   */
  public Optional<SnapshotSettings> settings() throws IOException {
    if (state().settings().isPresent() || source == null) {
      return state().settings();
    }
    List<LedgerRow> first = new ArrayList<>();
    source.rows().find(LedgerQuery.of(List.of(Lookups.FIRST_SETTINGS)), first::add);
    return source.chain().committed(first).stream()
        .min(Comparator.comparingLong(LedgerRow::commit))
        .map(LedgerLine::of)
        .map(SnapshotSettings::of);
  }

  /** Returns the snapshot of the last load that the current snapshot descends from. */
  public Optional<Long> lastSnapshot() {
    return lineage.head().map(LedgerCommit::snapshot);
  }

  /** Returns whether the table's rows were last replaced with just these files, as they are now. */
  public boolean wasReplacedWith(LoadInput input) throws IOException {
    if (!state().replacedWith().equals(input.digestOfPlaces())) {
      return false;
    }
    for (InputFile file : input.ready()) {
      LoadedFile loaded = file.isStream() ? null : files.entry(file.place()).orElse(null);
      if (loaded == null
          || !(file.looksLike(loaded)
              || Fingerprint.of(Source.OfMember.withOwnArchives(List.of(file.source())).get(0))
                  .equals(loaded.contents()))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether the table's current snapshot descends from any load. Only then can one be
   * amended.
   */
  public boolean hasLoads() {
    return lineage.head().isPresent();
  }

  /**
   * Returns whether a load's snapshot was cherry-picked onto the table after the last ordinary
   * load. If so, that load must not be amended, since the amendment could attribute the
   * cherry-picked files to it. A rollback to the ordinary load would then remove their rows, but
   * the files would still count as loaded.
   */
  public boolean hasNewCherryPicks() {
    return !lineage.picked().isEmpty();
  }

  /**
   * Returns whether the rows have yet to be copied into the table's own ledger table. That is so
   * for a ledger of version 1, and for a table that was renamed or copied.
   */
  public boolean isElsewhere() {
    return source != null && source.own().isEmpty();
  }

  /** Returns the version of the table's own ledger table that was read. */
  public Optional<TableMetadata> tableMetadata() {
    return Optional.ofNullable(source).flatMap(LedgerSource::own).map(LedgerTable::metadata);
  }

  /**
   * Returns a message for each input directory that has files, but none with a JSON file name or a
   * match for {@code --include}. Such a directory usually means that the user needs {@code
   * --include}. There is no message if the table has loaded files from it before, since it may just
   * be waiting for its next JSON files.
   */
  public List<String> unreadDirectories(Sources found) throws IOException {
    List<String> messages = new ArrayList<>();
    for (StoragePath directory : found.unread()) {
      if (!files.anyIn(directory.identity() + "/")) {
        messages.add(
            directory
                + " has files, but none that is named as JSON or chosen; choose them with "
                + Option.INCLUDE.taking("GLOB")
                + ", such as "
                + Option.INCLUDE.toPaste("*"));
      }
    }
    return messages;
  }

  /** Returns the archive that was last loaded completely from a URI. */
  Optional<LoadedArchive> archive(String uri) throws IOException {
    if (++archivesLookedUp <= MOST_SINGLE_ARCHIVES) {
      return Optional.ofNullable(archives(LedgerQuery.of(List.of(Lookups.archive(uri)))).get(uri));
    }
    allArchives =
        allArchives != null ? allArchives : archives(LedgerQuery.startingWith(Lookups.ARCHIVE));
    return Optional.ofNullable(allArchives.get(uri));
  }

  /** Passes on the deletions of these keys. */
  public void forEachDeletionOf(List<byte[]> keys, DeletionTaker taker) throws IOException {
    forEachDeletion(LedgerQuery.of(keys.stream().map(Lookups::key).toList()), key -> true, taker);
  }

  /** Passes on the deletions whose keys pass a test. This reads all deleted keys. */
  public void forEachDeletion(IOPredicate<byte[]> test, DeletionTaker taker) throws IOException {
    forEachDeletion(LedgerQuery.startingWith(Lookups.KEY), test, taker);
  }

  /**
   * Returns the number of an earlier version's latest commit, if this version only has more commits
   * on top of it. Returns empty if the two differ in any other way, as after a rollback.
   */
  OptionalLong lastCommitSharedWith(Ledger earlier) throws IOException {
    if (earlier.source == null) {
      return OptionalLong.of(Long.MIN_VALUE);
    }
    LedgerCommit theirs = earlier.source.chain().latest();
    return rows.extend(theirs, earlier.rows.numbers())
        ? OptionalLong.of(theirs.number())
        : OptionalLong.empty();
  }

  /** Plans the commit that records a load. The load's snapshot must already be staged. */
  public LedgerAddition addLoad(LedgerUpdate update, Snapshot snapshot) throws IOException {
    return new LedgerAddition(
        source,
        lineage.inEffect(),
        state(),
        update,
        update.id(),
        snapshot.snapshotId(),
        snapshot.sequenceNumber());
  }

  /**
   * Like {@link #addLoad}, but for input files that add no row, such as a file that was loaded and
   * has since moved to a new URI. The files are recorded as part of the last load, so no snapshot
   * is needed.
   */
  public LedgerAddition amendLastLoad(LedgerUpdate update) throws IOException {
    LedgerCommit last = lineage.head().orElseThrow();
    return new LedgerAddition(
        source, lineage.inEffect(), state(), update, last.load(), last.snapshot(), last.sequence());
  }

  private CommitState state() throws IOException {
    if (state == null) {
      state =
          source == null || lineage.head().isEmpty()
              ? CommitState.NONE
              : CommitState.of(lineage.head().get(), source.rows());
    }
    return state;
  }

  private Map<String, LoadedArchive> archives(LedgerQuery query) throws IOException {
    Map<String, LoadedArchive> archives = new HashMap<>();
    for (LedgerRow row : rows.newest(query, 1, any -> true)) {
      LoadedArchive archive = LedgerEntries.archive(LedgerLine.of(row));
      archives.put(archive.place(), archive);
    }
    return archives;
  }

  private void forEachDeletion(LedgerQuery query, IOPredicate<byte[]> test, DeletionTaker taker)
      throws IOException {
    rows.forEach(
        query.after(state().deletionsAfter()),
        row -> test.test(keyOf(row)),
        row -> taker.take(keyOf(row), LedgerLine.of(row).value("order", HexFormat.of()::parseHex)));
  }

  private static byte[] keyOf(LedgerRow row) {
    return HexFormat.of().parseHex(row.lookup().substring(Lookups.KEY.length()));
  }
}
