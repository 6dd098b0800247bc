package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.GrowingFile;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Site;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
  private final Passes passes;
  private final Sink<W> sink;
  private final Encoders encoders;

  // The latest types that were inferred, and what follows from them.
  private @Nullable Site types;
  private boolean hasTooManyColumns;
  private Type.Struct schemaOfColumns = new Type.Struct(List.of());
  private Node columns = Node.of(schemaOfColumns);

  private Conversion(ConversionOptions options, Check check, Passes passes, Sink<W> sink) {
    this.options = options;
    this.check = check;
    this.passes = passes;
    this.sink = sink;
    layout = options.layout();
    encoders = new Encoders(passes.workers, options.files());
  }

  /**
   * Checks the input and, if it passes, writes its rows to {@code sink} without committing them.
   * This is {@link Engine#write} for a run in this process, rather than on a cluster.
   *
   * @param memory see {@link Workspace#memory}
   */
  public static <W extends Write> Prepared<W> run(
      ConversionOptions options, Check check, int memory, Feed feed, Sink<W> sink)
      throws IOException {
    Optional<Type.Struct> fixed = check.fixedSchema();
    // A later record may change an inferred type, and the input must then be read again. Rows with
    // a fixed schema and no key or partition go straight to their file.
    boolean mayReread = fixed.isEmpty() || !options.layout().isPlain();
    Workspace workspace = new Workspace(check.threads(), memory, sink::scratch);
    try (Passes passes =
        new Passes(options, check, workspace, feed, options.expectations().wanted(), mayReread)) {
      Conversion<W> conversion = new Conversion<>(options, check, passes, sink);
      if (!options.layout().isPlain()) {
        return conversion.arranged();
      }
      return fixed.isPresent() ? conversion.streamed(fixed.get()) : conversion.growing();
    }
  }

  private Prepared<W> streamed(Type.Struct schema) throws IOException {
    W write = sink.begin(schema);
    try (RollingWriter writer = new RollingWriter(write, "", write.columns(), encoders)) {
      Verdict verdict = judgeWithoutKey(scan((chunk, soFar) -> writer.add(Rows.of(chunk))));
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
      Verdict verdict =
          judgeWithoutKey(scan((chunk, soFar) -> grow(files.next(), chunk, soFar.get())));
      if (!verdict.ok()) {
        return Prepared.refused(verdict);
      }
      W write = sink.begin(verdict.result().schema().orElseThrow());
      try (Rereading again = passes.again()) {
        files.finish(write, () -> Rows.of(again.next()));
      }
      return new Prepared<>(verdict, Optional.of(write), files.handOverDrafts());
    }
  }

  private void grow(GrowingFile writer, ScannedChunk chunk, Site soFar) throws IOException {
    Node draft = columnsOf(soFar);
    // If there are too many columns, put off encoding these rows until the input is read again
    // under the final schema. It is too early to fail: an object with many keys may still be
    // inferred as a map, which needs few columns.
    if (hasTooManyColumns) {
      writer.skip(Rows.of(chunk), draft);
    } else {
      writer.add(Rows.of(chunk), draft);
    }
  }

  private Prepared<W> arranged() throws IOException {
    Verdict verdict;
    Site record;
    W write;
    try (Arrangement rows = passes.newArrangement()) {
      Evidence evidence =
          scan(
              (chunk, soFar) -> {
                Site known = soFar.get();
                rows.add(chunk, known, columnsOf(known));
              });
      verdict = layout.hasKey() ? options.verdict(check, evidence) : judgeWithoutKey(evidence);
      if (!verdict.ok()) {
        return Prepared.refused(
            layout.hasKey() ? passes.expectingOfFailed(verdict, sink.table()) : verdict);
      }
      record = passes.typesOf(evidence);
      write = sink.begin(layout.ofFiles(verdict.result().schema().orElseThrow()));
      if (finish(rows, record, write)) {
        return writePartitions(verdict, rows, write);
      }
    }
    try (Arrangement rows = passes.newArrangement()) {
      try (Rereading again = passes.again()) {
        while (again.hasNext()) {
          rows.add(again.next(), record, write.columns());
        }
      }
      if (!finish(rows, record, write)) {
        throw new IllegalStateException("rows do not fit the schema that they were taken under");
      }
      return writePartitions(verdict, rows, write);
    }
  }

  private Evidence scan(Passes.Stage stage) throws IOException {
    return passes.first(
        (chunk, soFar) -> {
          chunk.writeRejects(sink.rejects());
          stage.take(chunk, soFar);
        });
  }

  private Verdict judgeWithoutKey(Evidence evidence) {
    return passes.expecting(options.verdict(check, evidence), Optional.empty(), sink.table());
  }

  /**
   * Returns the column tree for these types. The same instance is returned while the schema is
   * unchanged, so that the column buffers built for that tree can be reused.
   */
  @SuppressWarnings(
      "ReferenceEquality") // The passes return one instance for as long as the types stay.
  private Node columnsOf(Site record) {
    if (record != types) {
      types = record;
      hasTooManyColumns = record.hasTooManyColumns();
      Type.Struct schema = layout.ofFiles((Type.Struct) record.type());
      if (!schema.equals(schemaOfColumns) && !hasTooManyColumns) {
        schemaOfColumns = schema;
        columns = sink.draftColumns(schema);
      }
    }
    return columns;
  }

  /**
   * Returns false if a field's inferred type changed after rows were added. The caller must then
   * read the input again.
   */
  private static boolean finish(Arrangement rows, Site record, Write write) throws IOException {
    return rows.finish((Type.Struct) record.type(), write.columns(), write.existingKeys());
  }

  /** Writes the files of each partition, unless the rows that win their keys break a rule. */
  private Prepared<W> writePartitions(Verdict soFar, Arrangement rows, W write) throws IOException {
    Verdict verdict = soFar;
    if (layout.hasKey()) {
      verdict = passes.expecting(soFar, rows.winners(), sink.table());
      if (!verdict.ok()) {
        return Prepared.refused(verdict);
      }
      Layout.Use use =
          write.existingKeys() == ExistingKeys.NONE ? Layout.Use.NEW_OUTPUT : Layout.Use.UPSERT;
      verdict =
          verdict.with(
              layout.counted(
                  verdict.result(),
                  soFar.evidence(),
                  rows.winners().orElseThrow().count(soFar.evidence()),
                  use));
    }
    try (PartitionFiles files = new PartitionFiles(rows, write)) {
      files.write(passes.workers, encoders);
    }
    return Prepared.of(verdict, write);
  }
}
