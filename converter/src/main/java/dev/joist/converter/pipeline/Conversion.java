package dev.joist.converter.pipeline;

import dev.joist.converter.column.Rows;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.GrowingFile;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.EvidenceMerger;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * One run that reads an input, checks it, and writes its rows to a {@link Sink}. Rows go to the
 * sink while the rest of the input is still being checked. The input is read in chunks of about 1
 * MiB.
 */
public final class Conversion<W extends Write> {

  private final Passes passes;
  private final Sink<W> sink;
  private final HeldRows<W> held;
  private final TypesSoFar types;
  private final Encoders encoders;

  private Conversion(
      ConversionOptions options, Check check, Passes passes, Sink<W> sink, HeldRows<W> held) {
    this.passes = passes;
    this.sink = sink;
    this.held = held;
    types = new TypesSoFar(check.judge().typing(), options.layout(), sink::draftColumns);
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
    boolean isPlain = options.layout().isPlain();
    // A later record may change an inferred type, and the input must then be read again. Rows with
    // a fixed schema and no key or partition go straight to their file.
    boolean mayReread = fixed.isEmpty() || !isPlain;
    Workspace workspace = new Workspace(check.threads(), memory, sink::scratch);

    try (Passes passes = new Passes(check.scan(), workspace, feed, mayReread);
        HeldRows<W> held =
            new HeldRows<>(
                options,
                check,
                passes,
                workspace,
                options.expectations().wanted(),
                isPlain ? null : sink,
                sink::table)) {
      Conversion<W> conversion = new Conversion<>(options, check, passes, sink, held);
      if (!isPlain) {
        return conversion.arranged();
      }
      return fixed.isPresent() ? conversion.streamed(fixed.get()) : conversion.growing();
    }
  }

  private Prepared<W> streamed(Type.Struct schema) throws IOException {
    W write = sink.begin(schema);
    try (RollingWriter writer = new RollingWriter(write, "", write.columns(), encoders)) {
      Verdict verdict = scan((chunk, scan) -> writer.add(Rows.of(chunk)));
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
      Verdict verdict = scan((chunk, scan) -> grow(files.next(), chunk, scan.soFar()));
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

  private void grow(GrowingFile writer, ScannedChunk chunk, EvidenceMerger soFar)
      throws IOException {
    types.update(soFar);
    // If there are too many columns, put off encoding these rows until the input is read again
    // under the final schema. It is too early to fail: an object with many keys may still be
    // inferred as a map, which needs few columns.
    if (types.hasTooManyColumns()) {
      writer.skip(Rows.of(chunk), types.columns());
    } else {
      writer.add(Rows.of(chunk), types.columns());
    }
  }

  /** Rows with a key or partitions are held until the whole input is read. */
  private Prepared<W> arranged() throws IOException {
    return held.prepared(scan((chunk, scan) -> chunk.release()).ok());
  }

  /**
   * Scans and judges the input. {@code stage} gets each chunk until the first error that will fail
   * the run.
   */
  private Verdict scan(Passes.Stage stage) throws IOException {
    Evidence evidence =
        passes
            .first(
                (chunk, scan) -> {
                  boolean isWanted = !HeldRows.willFail(scan.evidence());
                  if (isWanted) {
                    chunk.writeRejects(sink.rejects());
                    stage.take(chunk.retain(), scan);
                  }
                  held.take(chunk, scan.soFar(), isWanted);
                })
            .evidence();
    HeldRows.complete(Map.of(held, evidence), /* othersPass= */ true, passes, held::takeAgain);
    return held.verdict();
  }
}
