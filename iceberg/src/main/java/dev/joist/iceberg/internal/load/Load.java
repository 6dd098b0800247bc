package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.commit.CommitOutcomeUnknown;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.ArchiveSkipper;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.KnownEntries;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.maintenance.VersionHint;
import dev.joist.iceberg.internal.rollback.Rollback;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Caller;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.InputSettings;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads what is new in an input into a table. One instance can run repeatedly, as {@link Follow}
 * does, but is not thread-safe. What is new is decided by the {@link Ledger}, the table's record of
 * loaded files.
 */
public final class Load implements AutoCloseable {

  /** The settings as the user gave them, and those of this load's own table. */
  private LoaderSettings asked;

  private LoaderSettings settings;

  /**
   * The load of the parts, if the input is split. This load is then that of their {@link SplitLog}.
   */
  private @Nullable SplitLoad split;

  private final Engine engine;
  private final Input input;
  private final Selection.Expected expected;

  /**
   * A callback that receives a message about each input directory whose files are all ignored,
   * because none has a JSON file name or matches {@code --include}. It is not called for a
   * directory from which a file was loaded before.
   */
  private final Consumer<String> unread;

  private final KnownEntries known = new KnownEntries();
  private @Nullable CatalogConnection connection;
  private boolean hasReachedTable;
  private boolean hasSeenTable;
  private List<InputFile> leftOut = List.of();

  /** The input of the latest plan. */
  private LoadInput planned = LoadInput.none();

  /** Whether the latest plan leaves nothing to do for the same files. */
  private boolean takesAll;

  /** The snapshot on which the latest plan was made. */
  private @Nullable Long plannedAt;

  /**
   * The snapshot that has all that the latest run could load; null if there is no such snapshot.
   */
  private @Nullable Long upToDateAt;

  /**
   * The table as it was before the latest load changed it; null if that load had nothing to commit.
   */
  private @Nullable TableState changed;

  Load(LoaderSettings settings, Input input, Selection.Expected expected, Consumer<String> unread) {
    this.unread = unread;
    this.expected = expected;
    this.input = input;
    asked = settings;
    this.settings = ownOf(settings);
    engine = settings.converter().engine();
  }

  /** Runs a single load of everything in the input that the table has not loaded yet. */
  public static Result once(LoaderSettings settings, Input input, @Nullable String batch) {
    if (batch != null && batch.isBlank()) {
      throw new JoistException(
          Option.BATCH_ID + " is empty, so the next batch would be taken for this one");
    }
    if (batch != null && settings.keepGoing()) {
      throw new JoistException(
          Option.BATCH_ID
              + " cannot go with "
              + Option.KEEP_GOING
              + ", since a rerun would not load the files that are left out");
    }
    Consumer<String> refuse =
        cause -> {
          throw new JoistException(cause);
        };
    try (Load load = new Load(settings, input, Selection.Expected.ANY, refuse)) {
      return load.run(batch, all -> all).orElseThrow();
    }
  }

  /** Sends a table's rows through the settings' recipe, types, key and partitions again. */
  public static Result rebuild(LoaderSettings settings) {
    try (Load load =
        new Load(settings, Input.builder().build(), Selection.Expected.ANY, cause -> {})) {
      load.hasSeenTable = true;
      try {
        Result result =
            Committer.commit(
                () -> load.read(Set.of(), null),
                table -> load.write(Rebuild.plan(settings, table), null));
        return load.changed == null ? result : load.maintain(load.changed, null, result);
      } catch (CommitOutcomeUnknown e) {
        throw new JoistException(
            Failures.worded(e, "rebuild", settings.address()).template()
                + "; the commit may have happened, so look at the table before a rerun",
            e);
      } catch (IOException | RuntimeException e) {
        throw Failures.worded(e, "rebuild", settings.address());
      }
    }
  }

  /** Chooses among the files of one listing. */
  interface Choice {
    /** Returns the input with only those files as ready that may be loaded now. */
    LoadInput among(LoadInput all);

    /**
     * Returns whether the latest call of {@link #among} chose only files that the call before chose
     * too, unchanged.
     */
    default boolean hasNothingNew() {
      return false;
    }
  }

  /**
   * Lists the input, and loads what is new among the chosen files. Returns empty if neither those
   * nor the table have changed since the last run.
   */
  Optional<Result> run(@Nullable String batch, Choice choice) {
    Long doneAt = upToDateAt;
    upToDateAt = null;
    boolean hasOldSession = connection != null;
    Spool spool = new Spool(ScratchFile::temporary);
    try {
      ArchiveSkipper archives =
          new ArchiveSkipper(
              () ->
                  settings.replace()
                      ? Ledger.empty()
                      : Committer.readWithLedger(() -> TableState.of(connection())).ledger());
      Sources found =
          InputSettings.of(input).selection().findIn(engine.storageOf(input), expected, archives);
      StoragePath rejects = rejectsDirectory();
      if (rejects != null) {
        found.checkNotRead(rejects, PendingRejects.nameOf(0, 0));
      }
      // After a commit conflict the input may be read again, so streams are spooled to temporary
      // files.
      List<InputFile> inputFiles = InputFile.allOf(spool.repeatable(found).all());
      LoadInput loadInput =
          choice.among(new LoadInput(found, archives, inputFiles, List.of(), LeftOutFiles.NONE));
      // Most polls find nothing, and need no ledger to see so. A rollback changes the snapshot.
      if (doneAt != null
          && choice.hasNothingNew()
          && found.unread().isEmpty()
          && isStillAt(doneAt)) {
        upToDateAt = doneAt;
        return Optional.empty();
      }
      Set<Place> places = loadInput.places();
      split = asked.converter().splits() ? new SplitLoad(asked, input) : null;
      Result result =
          Committer.commit(() -> read(places, batch), table -> plan(table, loadInput, rejects));
      OptionalLong made = LoadSummary.of(result).snapshot();
      upToDateAt = !takesAll ? null : made.isPresent() ? Long.valueOf(made.getAsLong()) : plannedAt;
      Result reported = split == null ? result : split.report(result);
      return Optional.of(changed == null ? reported : maintain(changed, rejects, reported));
    } catch (DamagedLedger e) {
      throw new JoistException(
          "cannot read the ledger of "
              + settings.address()
              + ", so nothing is loaded: "
              + e.getMessage(),
          e);
    } catch (CommitOutcomeUnknown e) {
      close();
      String advice =
          "; the commit may have happened, and a rerun loads no file or "
              + Option.BATCH_ID
              + " twice";
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException(Caller.JAVA.word("interrupted" + advice));
      }
      JoistException worded = Failures.worded(e, "load", settings.address());
      throw JoistException.cannot(
          "commit", new StorageException(worded.template() + advice, worded));
    } catch (IOException | RuntimeException e) {
      close();
      JoistException worded = Failures.worded(e, "load", settings.address());
      // A token can lapse while the catalog is away. The next run signs in anew.
      throw hasOldSession && Failures.isOfSession(e)
          ? new JoistException(worded.template(), new StorageException(worded.template()))
          : worded;
    } finally {
      // A failure to remove a temporary file must not make a committed load look failed.
      IOUtils.closeQuietly(spool);
    }
  }

  /** Replaces the settings of the next runs by others for the same table and engine. */
  void use(LoaderSettings others) {
    settings = ownOf(others);
    asked = others;
  }

  private static LoaderSettings ownOf(LoaderSettings asked) {
    if (!asked.converter().splits()) {
      SplitLog.checkNamesOneTable(asked);
    }
    return asked.converter().splits() ? SplitLog.settingsFor(asked) : asked;
  }

  /** Returns whether any run so far has both listed the input and read from the catalog. */
  boolean hasReachedTable() {
    return hasReachedTable;
  }

  /** Returns the files that the latest run left out for their own errors. */
  List<InputFile> leftOut() {
    return leftOut;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(connection);
    connection = null;
  }

  private boolean isStillAt(long snapshot) throws IOException {
    TableState table = TableState.of(connection());
    boolean isSame = Objects.equals(table.snapshot(), snapshot);
    if (isSame) {
      VersionHint.update(table);
    }
    return isSame;
  }

  private CatalogConnection connection() throws IOException {
    if (connection == null) {
      connection =
          CatalogConnection.open(
              settings.address(), engine.storage(), !settings.dryRun() && !hasSeenTable);
    }
    return connection;
  }

  private TableChange<Result> plan(TableState table, LoadInput found, @Nullable StoragePath rejects)
      throws IOException {
    hasReachedTable = true;
    if (table.metadata() == null && hasSeenTable) {
      // The table existed at an earlier run and is now missing, perhaps only because its volume is
      // unmounted. Fail instead of creating a new table, which would load every file again.
      throw new StorageException("the table " + settings.address() + " is gone");
    }
    hasSeenTable = table.metadata() != null;
    table.ledger().unreadDirectories(found.sources()).forEach(unread);
    LoadInput files = OwnRejects.withoutThoseUndone(found, table);
    return settings.keepGoing()
        ? KeepGoing.run(files, rest -> planWhole(table, rest), plan -> carryOut(plan, rejects))
        : carryOut(planWhole(table, files), rejects);
  }

  /** Plans to load all the ready files that are new. */
  private LoadPlan planWhole(TableState table, LoadInput found) throws IOException {
    LoadPlan plan = LoadPlan.of(settings, input, found, table);
    OwnRejects.checkIsNotAmong(plan);
    planned = found;
    leftOut = found.leftOut().faulty();
    takesAll = plan.backlog().isAllThereIs();
    plannedAt = table.snapshot();
    return plan;
  }

  private TableChange<Result> carryOut(LoadPlan plan, @Nullable StoragePath rejects)
      throws IOException {
    TableState table = plan.table();
    if (plan.hasKey() && plan.backlog().size() > 0) {
      engine.checkCanUpsert();
    }
    boolean changesTypes = !table.ledger().hasBatch() && !plan.requestedChanges().isEmpty();
    if (changesTypes) {
      plan.checkCanChangeTypes();
    }
    if (!settings.dryRun()) {
      // A load that was killed after its commit may have left these two steps undone.
      PendingRejects.settle(table, rejects);
      VersionHint.update(table);
    }
    if (split != null) {
      Optional<TableChange<Result>> change = split.load(plan, planned, rejects);
      if (change.isPresent()) {
        return noting(table, change.get());
      }
    } else if (plan.backlog().size() > 0 || changesTypes) {
      return write(plan, rejects);
    }
    Result nothingNew =
        new LoadReport(plan).nothingNew(/* isPoll= */ expected == Selection.Expected.LATER);
    return settings.dryRun()
        ? TableChange.none(nothingNew)
        : noting(table, MetadataUpdate.of(plan, nothingNew));
  }

  private TableChange<Result> write(LoadPlan plan, @Nullable StoragePath rejects)
      throws IOException {
    return noting(plan.table(), changeOf(plan, settings.dryRun(), rejects));
  }

  /**
   * Checks a plan's input and writes its files. Returns the change that adds them, or an empty one
   * for a dry run or an input that fails.
   */
  static TableChange<Result> changeOf(LoadPlan plan, boolean dryRun, @Nullable StoragePath rejects)
      throws IOException {
    return StoredEvidence.run(
        plan,
        informed -> dryRun ? DryRunSink.run(informed) : new TableSink(informed, rejects).write());
  }

  private TableChange<Result> noting(TableState table, TableChange<Result> change) {
    changed = change.isEmpty() ? null : table;
    return change;
  }

  private TableState read(Set<Place> places, @Nullable String batch) throws IOException {
    return read(() -> new TableState(connection(), places, known, batch), settings.dryRun());
  }

  /**
   * Reads a table that is to be loaded, after finishing any rollback that another engine has begun.
   */
  static TableState read(IOSupplier<TableState> reader, boolean dryRun) throws IOException {
    if (!dryRun) {
      return Rollback.finishing(reader);
    }
    TableState table = reader.get();
    if (Rollback.isUnfinished(table)) {
      throw new JoistException(
          "another engine has moved the table across a change of its columns, and a dry run cannot put them right; run "
              + Option.either("joist table compact", "IcebergTable.compact")
              + " first");
    }
    return table;
  }

  private Result maintain(TableState before, @Nullable StoragePath rejects, Result result) {
    hasSeenTable = true;
    // After a failure the next poll must not be skipped, since rejects may still be waiting for
    // their directory.
    return AfterLoad.run(before, rejects, engine, result, () -> upToDateAt = null);
  }

  private @Nullable StoragePath rejectsDirectory() throws IOException {
    ConverterSettings.PathName place = settings.converter().rejects();
    StoragePath directory = place == null ? null : place.in(engine.storage());
    if (directory != null && directory.stat().filter(entry -> !entry.isDirectory()).isPresent()) {
      throw new JoistException(
          "for a load, " + Option.REJECTS + " takes a directory, and " + directory + " is a file");
    }
    return directory;
  }
}
