package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.SplitConversion;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Selection;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.SplitValue;
import dev.joist.inference.shape.Declared;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * One load of an input that is split into a table for each value of a field.
 *
 * <p>The {@link SplitLog} decides which files are new. They are read once, each part's table is
 * committed with them in its own ledger, and the log is committed last. After a kill the log still
 * has the files as new, and the ledger of each table says whether it has them already.
 */
final class SplitLoad {
  private final LoaderSettings asked;
  private final Input input;

  /**
   * The batch id for the parts of a stream that has none, so that a retry within this load adds no
   * row twice.
   */
  private final String ownBatchId = UUID.randomUUID().toString();

  /** What this load has committed, in all its attempts. */
  private final List<Result.Part> committed = new ArrayList<>();

  private @Nullable LoadPlan lastPlan;

  /**
   * The verdict on what belongs to no part, or of a load that failed on all that it read. Null if
   * nothing was read.
   */
  private @Nullable Result whole;

  SplitLoad(LoaderSettings asked, Input input) {
    this.asked = asked;
    this.input = input;
  }

  /**
   * Loads the parts, and returns the change that then completes the log. Returns empty if the log
   * has no new file.
   */
  Optional<TableChange<Result>> load(LoadPlan log, LoadInput found, @Nullable StoragePath rejects)
      throws IOException {
    lastPlan = log;
    whole = null;
    SortedMap<SplitValue, Long> logged = SplitLog.read(log.table(), field());
    Map<SplitValue, TableState> tables = new LinkedHashMap<>();
    for (SplitValue value : logged.keySet()) {
      tables.put(
          value, TableState.of(log.table().connection().to(value.in(asked.address().table()))));
    }
    Layout usual = usualLayout(tables.values());
    // A table that is behind keeps its old row in the log, and so is compared with every later
    // input too. This one may lack some of the files that it has lost.
    Set<SplitValue> behind = new HashSet<>();
    SortedMap<SplitValue, Long> newRows = new TreeMap<>();
    for (Map.Entry<SplitValue, TableState> table : tables.entrySet()) {
      SplitValue value = table.getKey();
      if (isBehind(table.getValue(), requireNonNull(logged.get(value)))) {
        if (!catchUp(
            table.getValue().metadata() == null ? PartTable.withLayout(asked, usual) : asked,
            value,
            log,
            found)) {
          return Optional.of(unchanged(log));
        }
        if (TableState.of(table.getValue().connection()).metadata() == null) {
          newRows.put(value, SplitLog.NO_TABLE);
        } else {
          behind.add(value);
        }
      }
    }
    if (log.backlog().size() == 0) {
      return alterIdle(tables) ? Optional.empty() : Optional.of(unchanged(log));
    }
    return Optional.of(
        loadBatch(
            batchOf(log, found, usual),
            tables,
            rejects,
            snapshots -> {
              newRows.putAll(snapshots);
              newRows.keySet().removeAll(behind);
              return SplitLog.rowsOf(newRows, field());
            }));
  }

  private PartTable.SplitBatch batchOf(LoadPlan log, LoadInput found, Layout usual) {
    boolean needsId =
        log.table().batch() == null && log.backlog().files().stream().anyMatch(InputFile::isStream);
    return new PartTable.SplitBatch(
        log,
        found,
        found.places(),
        log.engine().storageOf(input),
        needsId ? ownBatchId : log.table().batch(),
        usual);
  }

  /**
   * Loads the parts, and returns the change to the log.
   *
   * @param logRows gives the log's new rows, from the snapshots of the tables that were loaded
   */
  private TableChange<Result> loadBatch(
      PartTable.SplitBatch batch,
      Map<SplitValue, TableState> tables,
      @Nullable StoragePath rejects,
      Function<Map<SplitValue, Long>, Feed> logRows)
      throws IOException {
    LoadPlan log = batch.log();
    List<SplitValue> known = List.copyOf(tables.keySet());
    if (asked.dryRun()) {
      try (PartTables<DryRunSink.CountingWrite> parts =
          new PartTables<>(asked, batch, known, DryRunSink::new, OutputStream.nullOutputStream())) {
        return loadParts(parts, log, tables).orElse(unchanged(log));
      }
    }
    try (ScratchFile setAside = ScratchFile.temporary();
        PartTables<TableWrite> parts =
            new PartTables<>(
                asked,
                batch,
                known,
                plan -> new TableSink(plan, /* rejectsDirectory= */ null),
                setAside)) {
      Optional<TableChange<Result>> failed = loadParts(parts, log, tables);
      return failed.isPresent()
          ? failed.get()
          : new TableSink(log.writing(logRows.apply(parts.snapshots())), rejects).write(setAside);
    }
  }

  /** Returns the result of the whole load, given that of the log. */
  Result report(Result ofLog) throws IOException {
    LoadPlan log = requireNonNull(lastPlan);
    OptionalLong snapshot =
        committed.stream()
            .flatMap(part -> part.result().stream())
            .map(part -> LoadSummary.of(part).snapshot())
            .filter(OptionalLong::isPresent)
            .findFirst()
            .orElse(OptionalLong.empty());
    Result read =
        whole != null ? whole : Result.of(List.of(), Optional.empty(), List.of(), ofLog.caller());
    return new LoadReport(log)
        .ofSplit(
            read.parts().isEmpty() ? read.withParts(committed) : read,
            asked.address().table(),
            LoadSummary.of(ofLog).snapshot().isPresent()
                ? LoadSummary.of(ofLog).snapshot()
                : snapshot);
  }

  /** Returns the change that ends the load if the parts are not all loaded. */
  private <W extends Write> Optional<TableChange<Result>> loadParts(
      PartTables<W> parts, LoadPlan log, Map<SplitValue, TableState> tables) throws IOException {
    SplitConversion.Outcome<W> outcome = parts.prepare();
    if (!outcome.ok()) {
      whole = outcome.verdict().result();
      return Optional.of(new Refusal(log, outcome.verdict()));
    }
    whole = outcome.whole().result();
    Map<SplitValue, TableState> idle = new LinkedHashMap<>(tables);
    idle.keySet().removeAll(outcome.parts().keySet());
    return parts.commit(committed::add) && alterIdle(idle)
        ? Optional.empty()
        : Optional.of(unchanged(log));
  }

  /**
   * Gives a table the files that the log has, but that the table has lost by a rollback or a
   * restore, or by being dropped. Its own ledger says which those are. Returns false if they do not
   * pass.
   */
  private boolean catchUp(LoaderSettings settings, SplitValue value, LoadPlan log, LoadInput found)
      throws IOException {
    Set<Place> notLogged =
        Stream.of(log.backlog().wholeFiles(), found.unsettled(), found.leftOut().files())
            .flatMap(List::stream)
            .map(InputFile::place)
            .collect(Collectors.toSet());
    // A batch that the log has is not read for the other tables, so this one can take its streams.
    boolean isSentAgain = log.table().ledger().hasBatch();
    return loadAlone(
        settings,
        value,
        isSentAgain ? log.table().batch() : null,
        all ->
            isSentAgain
                ? found
                : all.withOnly(file -> !file.isStream() && !notLogged.contains(file.place())));
  }

  /**
   * Gives the declared types and the properties to the tables that get no rows. Returns false if
   * one cannot take them.
   */
  private boolean alterIdle(Map<SplitValue, TableState> tables) {
    ConverterSettings converter = asked.converter();
    boolean asksForChanges =
        !asked.properties().values().isEmpty()
            || !converter.options().validator().declared().equals(Declared.NOTHING)
            || requireNonNull(converter.split()).validators() != null;
    return !asksForChanges
        || tables.entrySet().stream()
            .allMatch(
                table ->
                    table.getValue().metadata() == null
                        || loadAlone(
                            asked,
                            table.getKey(),
                            /* batch= */ null,
                            all -> all.withOnly(file -> false)));
  }

  /** Runs a load of one part by itself, and returns whether it has passed. */
  private boolean loadAlone(
      LoaderSettings settings, SplitValue value, @Nullable String batch, Load.Choice files) {
    try (Load load =
        new Load(
            PartTable.settingsOf(settings, value), input, Selection.Expected.LATER, cause -> {})) {
      Result result = load.run(batch, files).orElseThrow();
      LoadSummary summary = LoadSummary.of(result);
      // The files that remain of a dropped table may have no row for it.
      boolean didNothing =
          result.errors().stream().allMatch(error -> error.doc().equals(EmptyFile.DOC))
              && result.rows().orElse(Result.Rows.NONE).equals(Result.Rows.NONE)
              && summary.columnsChanged().isEmpty();
      if (!didNothing) {
        committed.add(Result.Part.ofValue(value.text(), result));
      }
      return didNothing || result.ok();
    }
  }

  /**
   * Returns the options, completed with the key, order and condition that most tables remember.
   * Throws if they contradict any table.
   */
  private Layout usualLayout(Collection<TableState> tables) {
    Layout given = asked.converter().options().layout();
    List<Layout> remembered =
        tables.stream()
            .filter(table -> table.metadata() != null)
            .map(
                table ->
                    TableLayout.of(
                            table.metadata(),
                            Columns.of(table.metadata()),
                            given,
                            asked.properties())
                        .with(given.partitioning()))
            .toList();
    return remembered.stream()
        .distinct()
        .max(Comparator.comparingInt(layout -> Collections.frequency(remembered, layout)))
        .orElse(given);
  }

  private FieldPath field() {
    return requireNonNull(asked.converter().split()).field();
  }

  private static TableChange<Result> unchanged(LoadPlan log) throws IOException {
    return TableChange.none(new LoadReport(log).nothingNew(/* isPoll= */ true));
  }

  private static boolean isBehind(TableState table, long logged) {
    TableMetadata metadata = table.metadata();
    return logged != SplitLog.NO_TABLE
        && (metadata == null
            || metadata.currentSnapshot() == null
            || !SnapshotUtil.isAncestorOf(
                metadata.currentSnapshot().snapshotId(), logged, metadata::snapshot));
  }
}
