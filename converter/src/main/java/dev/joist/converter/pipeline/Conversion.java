package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.GrowingFile;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Spool;
import dev.joist.core.work.Workers;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.typing.Site;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run from an input to a sink. Rows move on while the input is still being checked. */
public final class Conversion<W extends Write> {

  private final ConversionOptions options;
  private final Layout layout;
  private final Check check;
  private final Feed feed;
  private final Sink<W> sink;
  private final Workers workers;
  private final Encoders encoders;
  private final int memory;
  private final List<Integer> checksums = new ArrayList<>();
  private Node columns = Node.of(new Type.Struct(List.of()));
  private @Nullable Types types;
  private @Nullable Shape typedShape;

  /** Takes a chunk with the types of the input up to its end, and sees that it is released. */
  private interface Stage {
    void take(ScannedChunk chunk, Supplier<Types> soFar) throws IOException;
  }

  /** The types that some evidence gives, and the columns of those. */
  private record Types(Site record, Node columns, boolean tooMany) {}

  private Conversion(
      ConversionOptions options,
      Check check,
      Feed feed,
      Sink<W> sink,
      Workers workers,
      int memory) {
    this.options = options;
    this.check = check;
    this.feed = feed;
    this.sink = sink;
    this.workers = workers;
    this.memory = memory;
    layout = options.layout();
    encoders = new Encoders(workers, options.files());
  }

  /**
   * Does {@link Engine#write} in this process.
   *
   * @param memory how many bytes of rows and keys may wait in memory, which changes no row
   */
  public static <W extends Write> Prepared<W> run(
      ConversionOptions options, Check check, int memory, Feed feed, Sink<W> sink)
      throws IOException {
    Optional<Type.Struct> fixed = check.fixedSchema();
    try (Spool spool = new Spool(sink::scratch);
        Workers workers = new Workers(check.threads())) {
      // Only a type that changes takes a second pass, for which streams must be kept.
      Feed input =
          fixed.isPresent() ? feed : new Feed(spool.repeatable(feed.sources()), feed.reshaper());
      Conversion<W> conversion = new Conversion<>(options, check, input, sink, workers, memory);
      if (!options.layout().isPlain()) {
        return conversion.arranged();
      }
      return fixed.isPresent() ? conversion.streamed(fixed.get()) : conversion.growing();
    }
  }

  private Prepared<W> streamed(Type.Struct schema) throws IOException {
    W write = sink.begin(schema);
    try (RollingWriter writer = new RollingWriter(write, "", write.columns(), encoders)) {
      Result verdict = options.verdict(check, scan((chunk, soFar) -> writer.add(Rows.of(chunk))));
      if (!verdict.ok()) {
        return Prepared.refused(verdict);
      }
      writer.end().finish();
      return Prepared.of(verdict, write);
    }
  }

  private Prepared<W> growing() throws IOException {
    try (GrowingFiles files = new GrowingFiles(sink, encoders)) {
      files.start();
      Result verdict =
          options.verdict(check, scan((chunk, soFar) -> grow(files.next(), chunk, soFar.get())));
      if (!verdict.ok()) {
        return Prepared.refused(verdict);
      }
      W write = sink.begin(verdict.schema().orElseThrow());
      try (Rereading again = again()) {
        files.finish(write, () -> Rows.of(again.next()));
      }
      return new Prepared<>(verdict, Optional.of(write), files.handOverDrafts());
    }
  }

  private static void grow(GrowingFile writer, ScannedChunk chunk, Types types) throws IOException {
    // The columns can become fewer again, when an object turns out to be a map.
    if (types.tooMany) {
      writer.skip(Rows.of(chunk), types.columns);
    } else {
      writer.add(Rows.of(chunk), types.columns);
    }
  }

  private Prepared<W> arranged() throws IOException {
    Evidence evidence;
    Result verdict;
    Site record;
    W write;
    try (Arrangement rows = new Arrangement(layout, workers, sink::scratch, memory)) {
      evidence =
          scan(
              (chunk, soFar) -> {
                Types types = soFar.get();
                rows.add(chunk, types.record, types.columns);
              });
      verdict = options.verdict(check, evidence);
      if (!verdict.ok()) {
        return Prepared.refused(verdict);
      }
      record = typesOf(evidence);
      write = sink.begin(layout.ofFiles(verdict.schema().orElseThrow()));
      if (writePartitions(rows, record, write)) {
        return counted(verdict, evidence, rows, write);
      }
    }
    try (Arrangement rows = new Arrangement(layout, workers, sink::scratch, memory)) {
      try (Rereading again = again()) {
        while (again.hasNext()) {
          rows.add(again.next(), record, write.columns());
        }
      }
      if (!writePartitions(rows, record, write)) {
        throw new IllegalStateException("rows do not fit the schema that they were taken under");
      }
      return counted(verdict, evidence, rows, write);
    }
  }

  /** Scans the input. The chunks stop coming at the first fault that will fail the run. */
  private Evidence scan(Stage stage) throws IOException {
    try (Scan scan = newScan()) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        Evidence soFar = scan.evidence();
        if (soFar.faults().hasFailed() || soFar.shape().isFolded()) {
          break;
        }
        chunk.writeRejects(sink.rejects());
        checksums.add(chunk.checksum());
        stage.take(chunk, () -> typesSoFar(scan));
      }
      return scan.finish();
    }
  }

  /** Under a fixed schema there is no second pass, unless rows are arranged. */
  private Scan newScan() {
    boolean once = layout.isPlain() && check.fixedSchema().isPresent();
    return new Scan(feed, once ? check.scan() : check.scan().withChecksums(), workers);
  }

  private Rereading again() {
    return new Rereading(newScan(), checksums);
  }

  /**
   * Types follow from the evidence, and most chunks change only counts that they do not depend on.
   */
  private Types typesSoFar(Scan scan) {
    Shape stable = scan.stableShape().orElse(null);
    if (types == null || stable == null || stable != typedShape) {
      Site record = typesOf(scan.evidence());
      types = new Types(record, columnsOf(record), record.hasTooManyColumns());
      typedShape = stable == null || stable.hasManyKeys() ? null : stable;
    }
    return types;
  }

  private Site typesOf(Evidence evidence) {
    return check.judge().typing().resolve(evidence);
  }

  /** Returns the same tree for as long as the schema stays, so that batches can be used again. */
  private Node columnsOf(Site record) {
    Type.Struct schema = layout.ofFiles((Type.Struct) record.type());
    columns =
        schema.equals(columns.type()) || record.hasTooManyColumns()
            ? columns
            : sink.draftColumns(schema);
    return columns;
  }

  /** Writes a file for each partition; returns false, having written none, if a type changed. */
  private boolean writePartitions(Arrangement rows, Site record, Write write) throws IOException {
    if (!rows.finish((Type.Struct) record.type(), write.columns(), write.existingKeys())) {
      return false;
    }
    try (PartitionFiles files = new PartitionFiles(rows, write)) {
      files.write(workers, encoders);
    }
    return true;
  }

  private Prepared<W> counted(Result verdict, Evidence evidence, Arrangement rows, W write) {
    boolean isUpsert = write.existingKeys() != ExistingKeys.NONE;
    return Prepared.of(
        layout.counted(verdict, evidence, write.rows(), rows::keys, isUpsert), write);
  }
}
