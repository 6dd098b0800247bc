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

/**
 * One run that reads an input, checks it, and writes its rows to a {@link Sink}. Rows go to the
 * sink while the rest of the input is still being checked. The input is read in chunks of about 1
 * MiB.
 */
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
  private Type.Struct schemaOfColumns = new Type.Struct(List.of());
  private Node columns = Node.of(schemaOfColumns);
  private @Nullable Types types;
  private @Nullable Shape typedShape;

  /**
   * Consumes a chunk of input, given the types inferred up to the end of that chunk. An
   * implementation must make sure that the chunk's memory is released.
   */
  private interface Stage {
    void take(ScannedChunk chunk, Supplier<Types> soFar) throws IOException;
  }

  /**
   * The types inferred from the input so far: as a tree of fields ({@code record}), and as a tree
   * of Parquet columns ({@code columns}). {@code tooMany} is true if there are more columns than
   * the limit allows.
   */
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
   * Checks the input and, if it passes, writes its rows to {@code sink} without committing them.
   * This is {@link Engine#write} for a run in this process, rather than on a cluster.
   *
   * @param memory how many bytes of rows may be held in memory while they are grouped by partition
   *     or deduplicated by primary key. Further rows spill to disk. The limit does not affect which
   *     rows are written.
   */
  public static <W extends Write> Prepared<W> run(
      ConversionOptions options, Check check, int memory, Feed feed, Sink<W> sink)
      throws IOException {
    Optional<Type.Struct> fixed = check.fixedSchema();
    try (Spool spool = new Spool(sink::scratch);
        Workers workers = new Workers(check.threads())) {
      // If the schema is inferred, a later record may change a column's type, and the input must
      // then be read again. Input that can be read only once, such as standard input, is therefore
      // copied to a scratch file. A schema that is fixed in advance needs no such copy.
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
      Evidence evidence = scan((chunk, soFar) -> writer.add(Rows.of(chunk)));
      Result verdict = options.verdict(check, evidence);
      if (!verdict.ok()) {
        return Prepared.refused(verdict, evidence);
      }
      writer.end().finish();
      return Prepared.of(verdict, evidence, write);
    }
  }

  private Prepared<W> growing() throws IOException {
    try (GrowingFiles files = new GrowingFiles(sink, encoders)) {
      files.start();
      Evidence evidence = scan((chunk, soFar) -> grow(files.next(), chunk, soFar.get()));
      Result verdict = options.verdict(check, evidence);
      if (!verdict.ok()) {
        return Prepared.refused(verdict, evidence);
      }
      W write = sink.begin(verdict.schema().orElseThrow());
      try (Rereading again = again()) {
        files.finish(write, () -> Rows.of(again.next()));
      }
      return new Prepared<>(verdict, evidence, Optional.of(write), files.handOverDrafts());
    }
  }

  private static void grow(GrowingFile writer, ScannedChunk chunk, Types types) throws IOException {
    // If there are too many columns, put off encoding these rows until the input is read again
    // under the final schema. It is too early to fail: an object with many keys may still be
    // inferred as a map, which needs few columns.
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
        return Prepared.refused(verdict, evidence);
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

  /**
   * Scans the input, and passes each chunk to {@code stage}. No more chunks are passed on after the
   * first error that will fail the run.
   */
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

  /**
   * Creates a scan of the input. The scan computes a checksum of each chunk, so that a second pass
   * can detect that the input changed. It skips the checksums if the schema is fixed and there is
   * no primary key or partition, since the input is then read only once.
   */
  private Scan newScan() {
    boolean once = layout.isPlain() && check.fixedSchema().isPresent();
    return new Scan(feed, once ? check.scan() : check.scan().withChecksums(), workers);
  }

  private Rereading again() {
    return new Rereading(newScan(), checksums);
  }

  /**
   * Returns the types inferred from the input so far. The result is cached, because most chunks of
   * input do not change the types. {@link Scan#stableShape} summarizes the fields seen so far, and
   * the cache stays valid as long as that method returns the same object.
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

  /**
   * Returns the column tree for these types. The same instance is returned while the schema is
   * unchanged, so that the column buffers built for that tree can be reused.
   */
  private Node columnsOf(Site record) {
    Type.Struct schema = layout.ofFiles((Type.Struct) record.type());
    if (!schema.equals(schemaOfColumns) && !record.hasTooManyColumns()) {
      schemaOfColumns = schema;
      columns = sink.draftColumns(schema);
    }
    return columns;
  }

  /**
   * Writes the files of each partition. Returns false, having written nothing, if a field's
   * inferred type changed after rows were added to {@code rows}. The caller must then read the
   * input again.
   */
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
        layout.counted(verdict, evidence, write.rows(), rows::keys, isUpsert), evidence, write);
  }
}
