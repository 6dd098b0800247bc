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
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.scan.SplitValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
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
    List<SplitLog.LoggedPart> known = SplitLog.read(log.table());
    Map<SplitLog.LoggedPart, TableState> tables = new LinkedHashMap<>();
    for (SplitLog.LoggedPart part : known) {
      tables.put(
          part,
          TableState.of(log.table().connection().to(part.value().in(asked.address().table()))));
    }
    LoaderSettings settings = withRememberedKey(tables.values());
    List<SplitLog.LoggedPart> entries = new ArrayList<>();
    for (Map.Entry<SplitLog.LoggedPart, TableState> table : tables.entrySet()) {
      if (!hasSnapshot(table.getValue(), table.getKey().snapshot())) {
        if (!catchUp(settings, table.getKey().value(), log, found)) {
          return Optional.of(unchanged(log));
        }
        Optional.ofNullable(TableState.of(table.getValue().connection()).snapshot())
            .ifPresent(
                snapshot -> entries.add(new SplitLog.LoggedPart(table.getKey().value(), snapshot)));
      }
    }
    if (log.backlog().size() == 0) {
      return Optional.empty();
    }
    boolean needsId =
        log.table().batch() == null && log.backlog().files().stream().anyMatch(InputFile::isStream);
    PartTable.SplitBatch batch =
        new PartTable.SplitBatch(
            log,
            found,
            found.places(),
            log.engine().storageOf(input),
            needsId ? ownBatchId : log.table().batch());
    if (settings.dryRun()) {
      try (PartTables<DryRunSink.CountingWrite> parts =
          new PartTables<>(
              settings, batch, known, DryRunSink::new, OutputStream.nullOutputStream())) {
        return Optional.of(loadParts(parts, log).orElse(unchanged(log)));
      }
    }
    try (ScratchFile setAside = ScratchFile.temporary();
        PartTables<TableWrite> parts =
            new PartTables<>(
                settings,
                batch,
                known,
                plan -> new TableSink(plan, /* rejectsDirectory= */ null),
                setAside)) {
      Optional<TableChange<Result>> failed = loadParts(parts, log);
      if (failed.isPresent()) {
        return failed;
      }
      entries.addAll(parts.newEntries());
      return Optional.of(
          new TableSink(log.writing(SplitLog.rowsOf(entries)), rejects).write(setAside));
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
      PartTables<W> parts, LoadPlan log) throws IOException {
    SplitConversion.Outcome<W> outcome = parts.prepare();
    if (!outcome.ok()) {
      whole = outcome.verdict().result();
      return Optional.of(new Refusal(log, outcome.verdict()));
    }
    whole = outcome.whole().result();
    return parts.commit(committed::add) ? Optional.empty() : Optional.of(unchanged(log));
  }

  /**
   * Gives a table the files that the log has, but that the table has lost by a rollback or a
   * restore, or by being dropped. Its own ledger says which those are. Returns false if they do not
   * pass.
   */
  private boolean catchUp(
      LoaderSettings settings, SplitValue value, LoadPlan log, LoadInput found) {
    Set<Place> notLogged =
        Stream.of(log.backlog().wholeFiles(), found.unsettled(), found.leftOut().files())
            .flatMap(List::stream)
            .map(InputFile::place)
            .collect(Collectors.toSet());
    try (Load load =
        new Load(
            PartTable.settingsOf(settings, value), input, Selection.Expected.LATER, cause -> {})) {
      Result result =
          load.run(
                  /* batch= */ null,
                  all ->
                      all.withOnly(file -> !file.isStream() && !notLogged.contains(file.place())))
              .orElseThrow();
      // The files that remain of a dropped table may have no row for it.
      boolean hasNoRows =
          result.errors().stream().allMatch(error -> error.doc().equals(EmptyFile.DOC))
              && LoadSummary.of(result).filesLoaded() == 0;
      if (!hasNoRows) {
        committed.add(Result.Part.ofValue(value.text(), result));
      }
      return hasNoRows || result.ok();
    }
  }

  /**
   * Completes the options with the key, order and condition that all tables so far remember, so
   * that a late table gets them too.
   */
  private LoaderSettings withRememberedKey(Collection<TableState> tables) {
    ConverterSettings converter = asked.converter();
    Layout given = converter.options().layout();
    List<Layout> remembered =
        tables.stream()
            .filter(table -> table.metadata() != null)
            .map(
                table ->
                    TableLayout.of(
                            table.metadata(),
                            Columns.of(table.metadata()),
                            given.withoutPartitions())
                        .with(given.partitioning()))
            .distinct()
            .toList();
    return remembered.size() == 1
        ? asked.with(converter.with(converter.options().with(remembered.get(0))))
        : asked;
  }

  private static TableChange<Result> unchanged(LoadPlan log) throws IOException {
    return TableChange.none(new LoadReport(log).nothingNew(/* isPoll= */ true));
  }

  private static boolean hasSnapshot(TableState table, long snapshot) {
    TableMetadata metadata = table.metadata();
    return metadata != null
        && metadata.currentSnapshot() != null
        && SnapshotUtil.isAncestorOf(
            metadata.currentSnapshot().snapshotId(), snapshot, metadata::snapshot);
  }
}
