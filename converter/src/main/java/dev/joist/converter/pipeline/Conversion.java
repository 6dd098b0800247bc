package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.GrowingFile;
import dev.joist.converter.sink.Sink;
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
public final class Conversion {

  private final ConversionOptions options;
  private final Layout layout;
  private final Check check;
  private final Feed feed;
  private final Sink sink;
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
      ConversionOptions options, Check check, Feed feed, Sink sink, Workers workers, int memory) {
    this.options = options;
    this.check = check;
    this.feed = feed;
    this.sink = sink;
    this.workers = workers;
    this.memory = memory;
    layout = options.layout();
    encoders = new Encoders(workers, options.files());
  }

  public static Result run(ConversionOptions options, Feed feed, Sink sink) throws IOException {
    return run(options, options.check(), Arrangement.USUAL_MEMORY, feed, sink);
  }

  /**
   * Like {@link #run(ConversionOptions, Feed, Sink)}, with another division of the work, which
   * changes no row.
   */
  public static Result run(ConversionOptions options, Check check, int memory, Feed feed, Sink sink)
      throws IOException {
    Optional<Type.Struct> fixed = check.fixedSchema();
    try (Spool spool = new Spool(sink::scratch);
        Workers workers = new Workers(check.threads())) {
      // Only a type that changes takes a second pass, for which streams must be kept.
      Feed input =
          fixed.isPresent() ? feed : new Feed(spool.repeatable(feed.sources()), feed.reshaper());
      Conversion conversion = new Conversion(options, check, input, sink, workers, memory);
      if (!options.layout().isPlain()) {
        return conversion.arranged();
      }
      return fixed.isPresent() ? conversion.streamed(fixed.get()) : conversion.growing();
    }
  }

  private Result streamed(Type.Struct schema) throws IOException {
    try (RollingWriter writer = new RollingWriter(sink, "", sink.agree(schema), encoders)) {
      Result verdict = options.verdict(check, scan((chunk, soFar) -> writer.add(Rows.of(chunk))));
      if (!verdict.ok()) {
        return verdict;
      }
      writer.end().finish();
      return sink.commit(verdict);
    }
  }

  private Result growing() throws IOException {
    try (GrowingFiles files = new GrowingFiles(sink, encoders)) {
      files.start();
      Result verdict =
          options.verdict(check, scan((chunk, soFar) -> grow(files.next(), chunk, soFar.get())));
      if (!verdict.ok()) {
        return verdict;
      }
      try (Rereading again = again()) {
        files.finish(sink.agree(verdict.schema().orElseThrow()), () -> Rows.of(again.next()));
      }
      return sink.commit(verdict);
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

  private Result arranged() throws IOException {
    Evidence evidence;
    Result verdict;
    Site record;
    Node agreed;
    try (Arrangement rows = new Arrangement(layout, workers, sink::scratch, memory)) {
      evidence =
          scan(
              (chunk, soFar) -> {
                Types types = soFar.get();
                rows.add(chunk, types.record, types.columns);
              });
      verdict = options.verdict(check, evidence);
      if (!verdict.ok()) {
        return verdict;
      }
      record = typesOf(evidence);
      agreed = sink.agree(layout.ofFiles(verdict.schema().orElseThrow()));
      if (write(rows, record, agreed)) {
        return layout.counted(sink.commit(verdict), evidence, rows::keys);
      }
    }
    try (Arrangement rows = new Arrangement(layout, workers, sink::scratch, memory)) {
      try (Rereading again = again()) {
        while (again.hasNext()) {
          rows.add(again.next(), record, agreed);
        }
      }
      if (!write(rows, record, agreed)) {
        throw new IllegalStateException("rows do not fit the schema that they were taken under");
      }
      return layout.counted(sink.commit(verdict), evidence, rows::keys);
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
        schema.equals(columns.type()) || record.hasTooManyColumns() ? columns : sink.draft(schema);
    return columns;
  }

  /** Writes a file for each partition; returns false, having written none, if a type changed. */
  private boolean write(Arrangement rows, Site record, Node schema) throws IOException {
    if (!rows.finish((Type.Struct) record.type(), schema, sink.existingKeys())) {
      return false;
    }
    try (PartitionFiles files = new PartitionFiles(rows, schema, sink)) {
      files.write(workers, encoders);
    }
    return true;
  }
}
