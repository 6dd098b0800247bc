package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.SplitConversion;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.retype.Misfit;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.SplitValue;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one batch of a split load has rows for. All their files are written before the
 * first is committed.
 */
final class PartTables<W extends Write> implements SplitConversion.Targets<W>, Closeable {
  private final LoaderSettings settings;
  private final PartTable.SplitBatch batch;
  private final List<SplitValue> known;
  private final IOFunction<LoadPlan, LoadSink<W>> newSink;
  private final OutputStream rejects;
  private final Map<SplitValue, PartTable> tables = new HashMap<>();
  private final Map<SplitValue, LoadPlan> plans = new HashMap<>();

  /** The sinks that no change owns yet, and the changes that are not yet committed. */
  private final Map<SplitValue, LoadSink<W>> sinks = new HashMap<>();

  private final Map<SplitValue, TableChange<Result>> changes = new LinkedHashMap<>();

  PartTables(
      LoaderSettings settings,
      PartTable.SplitBatch batch,
      List<SplitValue> known,
      IOFunction<LoadPlan, LoadSink<W>> newSink,
      OutputStream rejects) {
    this.settings = settings;
    this.batch = batch;
    this.newSink = newSink;
    this.rejects = rejects;
    this.known = known;
  }

  /**
   * Reads the batch, and writes the files of each table. Nothing may be committed unless the
   * outcome is ok.
   */
  SplitConversion.Outcome<W> prepare() throws IOException {
    LoadPlan log = batch.log();
    ConverterSettings converter = settings.converter();
    SplitConversion.Outcome<W> read =
        converter
            .engine()
            .split(
                log.options()
                    .with(converter.options().validator())
                    .with(Layout.PLAIN)
                    .withTable(log.contract().ofFilesOnly()),
                converter.rowsOf(log.feed(), batch.usual()),
                this);
    if (!read.ok()) {
      return read;
    }
    Verdict whole = read.whole();
    try (LedgerUpdate trial = new LedgerUpdate(/* batch= */ null)) {
      whole = whole.with(log.enterFiles(whole.result(), trial));
    }
    if (!whole.ok()) {
      return new SplitConversion.Outcome<>(whole, read.parts());
    }
    Map<SplitValue, Prepared<W>> parts = new LinkedHashMap<>(read.parts());
    for (Map.Entry<SplitValue, Prepared<W>> part : parts.entrySet()) {
      TableChange<Result> change = changeOf(part.getKey(), part.getValue());
      changes.put(part.getKey(), change);
      if (change instanceof Refusal refusal) {
        part.setValue(Prepared.refused(refusal.verdict()));
      }
    }
    return new SplitConversion.Outcome<>(whole, parts);
  }

  /**
   * Commits the tables one by one, and passes on each result. Stops at one that a rival's commit
   * has made fail, and returns false.
   */
  boolean commit(Consumer<Result.Part> committed) throws IOException {
    for (SplitValue value : List.copyOf(changes.keySet())) {
      Result result =
          requireNonNull(tables.get(value)).commit(requireNonNull(changes.remove(value)));
      committed.accept(Result.Part.ofValue(value.text(), result));
      if (!result.ok()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the current snapshot of each table that the batch has rows for. */
  Map<SplitValue, Long> snapshots() {
    Map<SplitValue, Long> all = new HashMap<>();
    tables.forEach(
        (value, table) ->
            Optional.ofNullable(table.snapshot()).ifPresent(snapshot -> all.put(value, snapshot)));
    return all;
  }

  @Override
  public FieldPath field() {
    return requireNonNull(settings.converter().split()).field();
  }

  @Override
  public boolean hasParentKey() {
    return batch.usual().key().isOfParent();
  }

  @Override
  public List<SplitValue> known() {
    return known;
  }

  /**
   * A part that reads by itself is still checked in the shared pass, since that collects the
   * rejects.
   */
  @Override
  public ConversionOptions optionsOf(SplitValue part) throws IOException {
    PartTable table = new PartTable(settings, part, batch);
    LoadPlan plan = table.plan();
    checkMarksTheSameDeletions(plan);
    tables.put(part, table);
    plans.put(part, plan);
    Expectations asked = plan.options().expectations();
    return table.isShared(plan)
        ? plan.options()
        : plan.options().with(new Expectations(List.of(), asked.assertions(), asked.start()));
  }

  @Override
  public @Nullable Sink<W> sinkOf(SplitValue part) throws IOException {
    LoadPlan plan = requireNonNull(plans.get(part));
    if (requireNonNull(tables.get(part)).isShared(plan)) {
      sinks.put(part, newSink.apply(plan));
    }
    return sinks.get(part);
  }

  @Override
  public OutputStream rejects() {
    return rejects;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        Stream.concat(sinks.values().stream(), changes.values().stream())
            .toArray(Closeable[]::new));
  }

  private TableChange<Result> changeOf(SplitValue value, Prepared<W> prepared) throws IOException {
    LoadSink<W> sink = sinks.remove(value);
    PartTable table = requireNonNull(tables.get(value));
    LoadPlan plan = requireNonNull(plans.get(value));
    try {
      return sink == null ? table.loadAlone(plan) : sink.changeOf(prepared);
    } catch (Misfit ofStoredValues) {
      // A load by itself takes the evidence from the stored values, and tries again.
      return table.loadAlone(plan);
    }
  }

  /** Deletions are marked before the rows are split, so every table must want the same ones. */
  private void checkMarksTheSameDeletions(LoadPlan plan) {
    Layout own = plan.options().layout();
    Layout shared = batch.usual();
    if ((own.marksDeletions() || shared.marksDeletions())
        && !(Objects.equals(own.deleteWhen(), shared.deleteWhen())
            && own.key().scope() == shared.key().scope()
            && Set.copyOf(own.keyAndOrder()).equals(Set.copyOf(shared.keyAndOrder())))) {
      throw new JoistException(
          plan.table().connection().name()
              + " deletes rows by another key, order or condition than this load's other tables; "
              + Option.REBUILD
              + " can make them alike");
    }
  }
}
