package dev.joist.converter.internal.job;

import dev.joist.converter.internal.column.Batch;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.schema.Site;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * Writes row groups while the scan goes on. Each chunk is copied into columns under the schema of
 * the input up to its end, and each row group is encoded under that of its last chunk. So nothing
 * is guessed, and what is written follows from the data alone.
 */
final class FirstPass {
  private static final Type.Struct NOTHING = new Type.Struct(List.of());

  /** With more workers than a row group has heavy columns, several groups must be on their way. */
  private static final int WORKERS_PER_GROUP = 4;

  private final Settings settings;
  private final Workers workers;
  private final Encoders encoders;
  private final ParquetFile file;
  private final Queue<Sealed> encoding = new ArrayDeque<>();
  private final List<Future<Span>> written = new ArrayList<>();

  private Type.Struct schema = NOTHING;
  private List<Future<Batch>> batches = new ArrayList<>();
  private List<Integer> checksums = new ArrayList<>();
  private long bytes;
  private long rowsBefore;

  /** Whether a chunk of this group was left out, as the schema then had too many columns. */
  private boolean incomplete;

  private record Sealed(
      Encoders.EncodingGroup columns, long rows, Type.Struct schema, List<Integer> checksums) {}

  FirstPass(Settings settings, Workers workers, Encoders encoders, ParquetFile file) {
    this.settings = settings;
    this.workers = workers;
    this.encoders = encoders;
    this.file = file;
  }

  /** Takes the scan to its end. Writing stops at the first fault that will fail the run. */
  List<Span> run(Scan scan, Consumer<ScannedChunk> rejects) throws IOException {
    for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
      Evidence evidence = scan.evidence();
      if (evidence.faults().hasFailed() || evidence.shape().isFolded()) {
        scan.finish();
        return List.of();
      }
      rejects.accept(chunk);
      add(chunk, settings.check().judge().typing().resolve(evidence.shape()));
      if (bytes >= settings.rowGroupBytes()) {
        seal(evidence.rows());
      }
      write(1 + workers.count() / WORKERS_PER_GROUP);
    }
    if (!checksums.isEmpty()) {
      seal(scan.evidence().rows());
    }
    write(0);
    List<Span> spans = new ArrayList<>();
    for (Future<Span> span : written) {
      spans.add(Workers.awaitIo(span));
    }
    file.flush();
    return spans;
  }

  private void add(ScannedChunk chunk, Site root) {
    if (!root.type().equals(schema)) {
      schema = (Type.Struct) root.type();
    }
    bytes += chunk.size();
    checksums.add(chunk.checksum());
    incomplete |= root.hasTooManyColumns();
    if (incomplete) {
      chunk.release();
    } else {
      batches.add(encoders.shred(chunk, schema));
    }
  }

  private void seal(long rowsSoFar) {
    List<Column> columns = incomplete ? List.of() : Column.allOf(schema);
    encoding.add(
        new Sealed(encoders.encode(batches, columns), rowsSoFar - rowsBefore, schema, checksums));
    rowsBefore = rowsSoFar;
    batches = new ArrayList<>();
    checksums = new ArrayList<>();
    bytes = 0;
    incomplete = false;
  }

  /** Starts to write the groups that are encoded, waiting until at most {@code most} are not. */
  private void write(int most) throws IOException {
    while (!encoding.isEmpty()
        && (encoding.size() > most || encoding.element().columns().isDone())) {
      Sealed sealed = encoding.remove();
      Map<Column, EncodedChunk> chunks = sealed.columns().await();
      if (!written.isEmpty()) {
        Workers.awaitIo(written.get(written.size() - 1));
      }
      written.add(workers.submit(() -> store(sealed, chunks)));
    }
  }

  private Span store(Sealed sealed, Map<Column, EncodedChunk> chunks) throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Map.Entry<Column, EncodedChunk> chunk : chunks.entrySet()) {
      stored.put(chunk.getKey(), file.add(chunk.getValue()));
    }
    return new Span(new RowGroup(sealed.rows(), stored), sealed.schema(), sealed.checksums());
  }
}
