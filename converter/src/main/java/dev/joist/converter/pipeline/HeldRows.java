package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.compare.Gatherer;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.internal.arrange.Winners;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.EvidenceMerger;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Site;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.validator.check.Check;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one input, or of one part of a split input, from the first chunk to the last file.
 * Several can share the passes over an input. So the work is cut into steps, which {@link
 * #complete} takes for all of them in turn.
 */
final class HeldRows<W extends Write> implements Closeable {
  private final ConversionOptions options;
  private final Layout layout;
  private final Check check;
  private final Passes passes;
  private final Workspace workspace;
  private final Gatherer gatherer;
  private final TypesSoFar types;

  /** Where the rows go; null if they are only judged, or if the caller writes them as they come. */
  private final @Nullable Sink<W> sink;

  private final Supplier<@Nullable StoredTable> table;

  /** The rows that wait to be written, or only their keys; null if neither is needed. */
  private @Nullable Arrangement arrangement;

  private boolean hasMissedChunks;
  private boolean isRereading;
  private Optional<Winners> winners = Optional.empty();
  private @Nullable Verdict verdict;
  private @Nullable Site record;
  private @Nullable W write;

  /**
   * @param table gives the rows of the table that is loaded, or null if the run is no load
   */
  HeldRows(
      ConversionOptions options,
      Check check,
      Passes passes,
      Workspace workspace,
      Wanted wanted,
      @Nullable Sink<W> sink,
      Supplier<@Nullable StoredTable> table) {
    this.options = options;
    this.check = check;
    this.passes = passes;
    this.workspace = workspace;
    this.sink = sink;
    this.table = table;
    layout = options.layout();
    gatherer = new Gatherer(wanted, passes.work, workspace);
    types =
        new TypesSoFar(
            check.judge().typing(), layout, sink == null ? Node::of : sink::draftColumns);
    arrangement = sink != null || layout.hasKey() ? newArrangement() : null;
  }

  /**
   * Returns whether a scan has found an error that will fail the run, so that no more rows need be
   * kept.
   */
  static boolean willFail(Evidence soFar) {
    return soFar.faults().hasFailed() || soFar.shape().isFolded();
  }

  /**
   * Judges all of some rows once the first pass is over, and writes them if all pass.
   *
   * @param othersPass whether the rest of the input, if there is any, has passed
   * @param share passes a chunk of a second pass on to {@link #takeAgain}
   */
  static <W extends Write> void complete(
      Map<HeldRows<W>, Evidence> all,
      boolean othersPass,
      Passes passes,
      Consumer<ScannedChunk> share)
      throws IOException {
    all.forEach(HeldRows::judge);
    boolean writes = othersPass && all.keySet().stream().allMatch(rows -> rows.verdict().ok());
    for (HeldRows<W> rows : all.keySet()) {
      rows.prepare(writes);
    }
    if (all.keySet().stream().anyMatch(rows -> rows.isRereading)) {
      passes.second(share);
    }
    for (HeldRows<W> rows : all.keySet()) {
      rows.settleKeys();
    }
    if (writes && all.keySet().stream().allMatch(rows -> rows.verdict().ok())) {
      writeAll(all.keySet().stream().filter(rows -> rows.write != null).toList(), passes.workers);
    }
  }

  /**
   * Takes a chunk of the first pass, and releases it. {@code isWanted} is false once the run is
   * known to fail.
   */
  void take(ScannedChunk chunk, EvidenceMerger soFar, boolean isWanted) {
    gatherer.add(chunk);
    hasMissedChunks |= !isWanted;
    if (arrangement == null || hasMissedChunks) {
      chunk.release();
      return;
    }
    Site known = types.update(soFar);
    arrangement.add(chunk, known, sink == null ? null : types.columns());
  }

  /** Takes a chunk of the second pass, and releases it. */
  void takeAgain(ScannedChunk chunk) {
    if (isRereading) {
      requireNonNull(arrangement)
          .add(chunk, requireNonNull(record), write == null ? null : write.columns());
    } else {
      chunk.release();
    }
  }

  /** Frees the buffers that wait for another chunk. */
  void rest() {
    gatherer.rest();
    if (arrangement != null) {
      arrangement.rest();
    }
  }

  Verdict verdict() {
    return requireNonNull(verdict);
  }

  /** Returns the outcome. Its files are written only if the whole run passes. */
  Prepared<W> prepared(boolean runPasses) {
    return runPasses && write != null ? Prepared.of(verdict(), write) : Prepared.refused(verdict());
  }

  /**
   * Returns the rows for another data set's rules, whether or not they pass. Closing the result
   * then takes the place of {@link #close}.
   */
  ScannedRows forOthers(Evidence evidence) throws IOException {
    record = check.judge().typing().resolve(evidence);
    seekWinners(evidence, layout.hasKey());
    if (isRereading) {
      passes.second(this::takeAgain);
    }
    findWinners();
    IOUtils.close(arrangement);
    return scanned(evidence);
  }

  @Override
  public void close() throws IOException {
    try (gatherer) {
      IOUtils.close(arrangement);
    }
  }

  /** Reaches the verdict by all rules that do not depend on which rows win their keys. */
  private void judge(Evidence evidence) {
    rest();
    verdict = options.verdict(check, evidence);
    record = check.judge().typing().resolve(evidence);
    if (!layout.hasKey()) {
      expect();
    }
  }

  /**
   * Begins the write, or the search for winners, and finds out whether that needs a second pass.
   */
  private void prepare(boolean writes) throws IOException {
    if (writes && sink != null) {
      write = sink.begin(layout.ofFiles(verdict().result().schema().orElseThrow()));
      rereadUnlessFit(write.columns());
      return;
    }
    // Which rows of a table the input would replace is known only for an input that is written.
    StoredTable stored = table.get();
    seekWinners(
        verdict().evidence(),
        layout.hasKey()
            && (writes
                || (options.expectations().needKeptRows(layout.key())
                    && (stored == null || stored.count(1) == 0))));
  }

  private void seekWinners(Evidence evidence, boolean areWanted) throws IOException {
    if (areWanted && LayoutFit.hasUsableKeys(layout, evidence, schema())) {
      rereadUnlessFit(/* columns= */ null);
    } else {
      IOUtils.close(arrangement);
      arrangement = null;
    }
  }

  private void rereadUnlessFit(@Nullable Node columns) throws IOException {
    isRereading = hasMissedChunks || !requireNonNull(arrangement).fits(schema(), columns);
    if (isRereading) {
      IOUtils.close(arrangement);
      arrangement = newArrangement();
    }
  }

  /** Completes the verdict of rows that have a key. */
  private void settleKeys() throws IOException {
    findWinners();
    if (layout.hasKey()) {
      expect();
      Layout.Use use =
          write == null
              ? Layout.Use.VALIDATION
              : write.existingKeys() == ExistingKeys.NONE
                  ? Layout.Use.NEW_OUTPUT
                  : Layout.Use.UPSERT;
      Evidence evidence = verdict().evidence();
      winners.ifPresent(
          known ->
              verdict =
                  verdict()
                      .with(
                          layout.counted(
                              verdict().result(), evidence, known.count(evidence), use)));
    }
  }

  private void findWinners() throws IOException {
    if (isRereading
        && !requireNonNull(arrangement).fits(schema(), write == null ? null : write.columns())) {
      throw new IllegalStateException("rows do not fit the schema that they were taken under");
    }
    if (arrangement != null && layout.hasKey()) {
      winners =
          Optional.of(
              arrangement.findWinners(
                  passes.workers, write == null ? ExistingKeys.NONE : write.existingKeys()));
    }
  }

  private void expect() {
    if (!options.expectations().isEmpty()) {
      // The values of a thousand parts must not all be in memory at once.
      try (ScannedRows rows = scanned(verdict().evidence())) {
        verdict =
            options.expecting(
                verdict(),
                check,
                rows,
                table.get(),
                new Workspace(workspace.threads(), workspace.memory(), workspace.room()));
      } catch (IOException e) {
        throw JoistException.cannot("remove a temporary file", e);
      }
    }
  }

  private ScannedRows scanned(Evidence evidence) {
    winners.ifPresent(known -> gatherer.keepOnly(known::contains));
    return new ScannedRows(
        evidence,
        requireNonNull(record),
        layout.hasKey()
            ? winners.map(known -> known.count(evidence))
            : Optional.of(new Result.Rows(evidence.rows(), 0, 0)),
        gatherer);
  }

  /**
   * Small ones are written side by side, each by one worker. A large one is written by all workers
   * together.
   */
  private static <W extends Write> void writeAll(List<HeldRows<W>> all, Workers workers)
      throws IOException {
    long share =
        all.stream().mapToLong(HeldRows::size).sum()
            / (PartitionFiles.TASKS_PER_WORKER * (long) workers.count());
    TaskQueue<HeldRows<W>> small = new TaskQueue<>(workers);
    // Encoders keep their buffers from one file to the next.
    Map<FileOptions, Encoders> shared = new HashMap<>();
    for (HeldRows<W> rows : all) {
      Encoders encoders =
          shared.computeIfAbsent(rows.options.files(), files -> new Encoders(workers, files));
      if (rows.size() < share) {
        small.add(() -> rows.writeWith(new Workers(1), encoders.onCallingThread()));
        small.keepShort(HeldRows::close);
      } else {
        small.drain(HeldRows::close);
        rows.writeWith(workers, encoders).close();
      }
    }
    small.drain(HeldRows::close);
  }

  private HeldRows<W> writeWith(Workers workers, Encoders encoders) throws IOException {
    try (PartitionFiles files =
        new PartitionFiles(requireNonNull(arrangement), requireNonNull(write))) {
      files.write(workers, encoders);
    }
    return this;
  }

  private long size() {
    return requireNonNull(arrangement).size();
  }

  private Type.Struct schema() {
    return (Type.Struct) requireNonNull(record).type();
  }

  private Arrangement newArrangement() {
    return new Arrangement(layout, passes.work, workspace.buckets(), workspace.memory());
  }
}
