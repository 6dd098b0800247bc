package dev.joist.iceberg.internal.load;

import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.core.Facade;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.Connection;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.ledger.ArchiveSkipper;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.DamagedLedger;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.LastingOptions;
import dev.joist.iceberg.internal.schema.TableContract;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/** Brings a table up to date with an input, once or again and again. It serves one thread. */
public final class Load implements AutoCloseable {
  /**
   * Each start follows another writer's commit, so even this many mean only that others are busy.
   */
  private static final int MOST_STARTS = 50;

  private static final Pattern TABLE_METADATA =
      Pattern.compile("/metadata/(v\\d+|\\d{5,}-[-0-9a-f]{36})(\\.gz)?\\.metadata\\.json(\\.gz)?$");

  private final LoadSettings settings;
  private final Runner runner;
  private final Input input;
  private final Selection.Expected expected;

  /** Hears of a directory whose files no load has ever taken. */
  private final Consumer<String> unread;

  private @Nullable Connection connection;
  private boolean hasReachedTable;
  private boolean hasSeenTable;

  Load(LoadSettings settings, Input input, Selection.Expected expected, Consumer<String> unread) {
    this.unread = unread;
    this.expected = expected;
    this.settings = settings;
    this.input = input;
    runner = settings.runner();
  }

  /** Loads all that is new. */
  public static Result once(LoadSettings settings, Input input, @Nullable String batch) {
    if (batch != null && batch.isBlank()) {
      throw new JoistException(
          "--batch-id is empty, so the next batch would be taken for this one");
    }
    Consumer<String> refuse =
        cause -> {
          throw new JoistException(cause);
        };
    try (Load load = new Load(settings, input, Selection.Expected.ANY, refuse)) {
      return load.run(batch, all -> all);
    }
  }

  /** Loads what is new among those of the input's sources that are ready. */
  Result run(@Nullable String batch, UnaryOperator<List<InputFile>> ready) {
    try (Spool spool = new Spool(ScratchFile::temporary)) {
      ArchiveSkipper archives =
          new ArchiveSkipper(() -> TableState.of(connection(), Set.of(), null).ledger());
      Sources found = Facade.unwrap(input).findIn(runner.storageOf(input), expected, archives);
      StoragePath rejects = rejectsDirectory();
      if (rejects != null) {
        found.checkNotRead(rejects, PendingRejects.nameOf(0, 0));
      }
      // A load that is overtaken starts again, so a stream is kept.
      List<InputFile> inputFiles = withoutMetadata(InputFile.allOf(spool.repeatable(found).all()));
      List<InputFile> settled = ready.apply(inputFiles);
      LoadInput loadInput =
          new LoadInput(
              found,
              archives,
              settled,
              inputFiles.stream().filter(Predicate.not(Set.copyOf(settled)::contains)).toList());
      for (int start = 1; ; start++) {
        TableState state = TableState.of(connection(), loadInput.places(), batch);
        hasReachedTable = true;
        if (state.metadata() == null && hasSeenTable) {
          // Its volume may only be away, and a new table would get every file again.
          throw new StorageException("the table " + settings.address() + " is gone");
        }
        hasSeenTable = state.metadata() != null;
        try {
          return load(state, loadInput, rejects);
        } catch (CommitConflict | DamagedLedger | NotFoundException e) {
          if (start == MOST_STARTS || state.isSameVersion(state.again())) {
            throw e;
          }
          CommitConflict.pause(start);
        }
      }
    } catch (DamagedLedger e) {
      throw new JoistException(
          "cannot read the ledger of "
              + settings.address()
              + ", so nothing is loaded: "
              + e.getMessage(),
          e);
    } catch (Committer.OutcomeUnknown e) {
      close();
      JoistException worded = Failures.worded(e, settings.address());
      String advice =
          "; the commit may have happened, and a rerun loads no file or --batch-id twice";
      throw JoistException.cannot(
          "commit", new StorageException(worded.getMessage() + advice, worded));
    } catch (IOException | RuntimeException e) {
      close();
      throw Failures.worded(e, settings.address());
    }
  }

  /** Returns whether the input and the catalog were ever both within reach. */
  boolean hasReachedTable() {
    return hasReachedTable;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(connection);
    connection = null;
  }

  private Connection connection() throws IOException {
    if (connection == null) {
      connection =
          new Connection(
              settings.address(),
              new StorageIO(runner.storage()),
              !settings.dryRun() && !hasSeenTable);
    }
    return connection;
  }

  private Result load(TableState state, LoadInput loadInput, @Nullable StoragePath rejects)
      throws IOException {
    TableMetadata table = state.metadata();
    Sources found = loadInput.sources();
    ConversionOptions asked = settings.converter().options();
    Columns columns = Columns.of(table);
    Layout layout = TableLayout.of(table, columns, asked.layout());
    LastingOptions lasting =
        LastingOptions.of(
            table,
            layout,
            Facade.unwrap(asked.validator()).judge().typing().times(),
            asked.feed(input, found).reshaper().recipeHash(),
            settings.noRecipe());
    noteUnread(found, state.ledger());
    Backlog backlog = new Backlog(loadInput, state.ledger(), runner.storageOf(input));
    ConversionOptions options =
        new ConversionOptions(
            asked.validator(),
            layout,
            asked.rejectLimit(),
            asked.recipe(),
            WriteProperties.apply(table, asked.files(), settings.converter().choseCodec()),
            /* overwrite= */ false,
            new TableContract(columns.declared(), lasting.times(), backlog.changed()));
    Feed feed = options.feed(input, found.with(runner.sources(backlog)));
    Result.Table untouched =
        new Result.Table(
            state.connection().name(), OptionalLong.empty(), 0, backlog.skipped(), List.of());
    if (!settings.dryRun()) {
      Maintenance.catchUp(state, rejects);
    }
    if (backlog.size() == 0) {
      // Options that contradict the table are refused even when nothing is new.
      options.check();
      Result nothing =
          withNotes(
              Result.of(List.of(), Optional.empty(), List.of()).withTable(untouched),
              lasting.notes());
      nothing =
          withNotes(
              nothing,
              state.ledger().hasBatch()
                  ? List.of("the table has a batch with this --batch-id already")
                  : found.note().stream().toList());
      return !settings.dryRun() && MetadataUpdate.commit(state, lasting, backlog, runner)
          ? keepUp(state, rejects, nothing)
          : nothing;
    }
    Result result;
    try (PendingRejects setAside = new PendingRejects(rejects, /* isPrivate= */ feed.hasRecipe());
        TableSink sink =
            new TableSink(
                state, columns, options, lasting, backlog, setAside, runner, settings.dryRun())) {
      result = withNotes(runner.run(options, feed, sink), lasting.notes());
    }
    if (table == null && result.rejects() > 0 && result.fields().isEmpty()) {
      result =
          result.withNote(
              "a new table needs a record that is not set aside, to take its columns from");
    }
    return !result.ok()
        ? result.withTable(untouched)
        : settings.dryRun() ? result.withOutputs(List.of()) : keepUp(state, rejects, result);
  }

  /** The rows are in the table by now, so a failure must not make the caller send them again. */
  private Result keepUp(TableState before, @Nullable StoragePath rejects, Result result) {
    hasSeenTable = true;
    try {
      Maintenance.after(before, rejects);
      return result;
    } catch (IOException | RuntimeException e) {
      return result.withNote(
          "the load is committed, and the next one will finish the table's upkeep"
              + (Thread.currentThread().isInterrupted()
                  ? ""
                  : ": " + Failures.worded(e, settings.address()).getMessage()));
    }
  }

  /**
   * A landing directory may hold only other files between two batches, so one that has given a file
   * before is in order.
   */
  private void noteUnread(Sources found, Ledger ledger) throws IOException {
    for (StoragePath directory : found.unread()) {
      if (!ledger.hasFilesIn(directory)) {
        unread.accept(
            directory
                + " has files, but none that is named as JSON or chosen; choose them with --include GLOB, such as --include '*'");
      }
    }
  }

  private static Result withNotes(Result result, List<String> notes) {
    for (String note : notes) {
      result = result.withNote(note);
    }
    return result;
  }

  private @Nullable StoragePath rejectsDirectory() throws IOException {
    ConverterSettings.Place place = settings.converter().rejects();
    StoragePath directory = place == null ? null : place.in(runner.storage());
    if (directory != null && directory.stat().filter(entry -> !entry.isDirectory()).isPresent()) {
      throw new JoistException(
          "for a load, --rejects takes a directory, and " + directory + " is a file");
    }
    return directory;
  }

  /** The metadata of tables is JSON too, and is no input even if the warehouse lies inside one. */
  private static List<InputFile> withoutMetadata(List<InputFile> inputFiles) {
    return inputFiles.stream()
        .filter(inputFile -> !TABLE_METADATA.matcher(inputFile.place().uri()).find())
        .toList();
  }
}
