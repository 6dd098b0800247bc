package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Batch;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Workers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;

/**
 * Writes row groups as chunks come. Each chunk is copied into columns under the schema that comes
 * with it, and each row group is encoded under that of its last chunk.
 */
public final class RowGroupWriter {
  /** With more workers than a row group has heavy columns, several groups must be on their way. */
  private static final int WORKERS_PER_GROUP = 4;

  private final long groupBytes;
  private final Workers workers;
  private final Encoders encoders;
  private final ParquetFile file;
  private final Queue<Sealed> encoding = new ArrayDeque<>();
  private final List<Future<Span>> written = new ArrayList<>();

  private Type.Struct schema = new Type.Struct(List.of());
  private List<Future<Batch>> batches = new ArrayList<>();
  private int chunks;
  private long rows;
  private long bytes;

  private record Sealed(
      Encoders.EncodingGroup columns, long rows, Type.Struct schema, int chunks) {}

  RowGroupWriter(long groupBytes, Workers workers, Encoders encoders, ParquetFile file) {
    this.groupBytes = groupBytes;
    this.workers = workers;
    this.encoders = encoders;
    this.file = file;
  }

  /** Returns a writer that starts no thread, and is done with each slice when it has added it. */
  public static RowGroupWriter onThisThread(Codec codec, ParquetFile file) {
    Workers caller = new Workers(1);
    return new RowGroupWriter(Settings.ROW_GROUP_BYTES, caller, new Encoders(caller, codec), file);
  }

  /** Adds records that the schema fits. */
  public void add(Slice slice, Type.Struct schema) throws IOException {
    count(slice, schema);
    batches.add(encoders.shred(slice, this.schema));
    advance();
  }

  /** Counts records without keeping their values. Their row group will have no column. */
  void skip(Slice slice, Type.Struct schema) throws IOException {
    count(slice, schema);
    slice.release().run();
    advance();
  }

  /** Writes what is left, and returns all the row groups. */
  List<Span> finish() throws IOException {
    if (chunks > 0) {
      seal();
    }
    write(0);
    List<Span> spans = new ArrayList<>();
    for (Future<Span> span : written) {
      spans.add(Workers.awaitIo(span));
    }
    file.flush();
    return spans;
  }

  /** Ends a file whose schema never changed. */
  public void finishFile(Type.Struct schema) throws IOException {
    file.finish(schema, finish().stream().map(Span::group).toList());
  }

  private void count(Slice slice, Type.Struct latest) {
    // Keeping the old instance of an equal schema makes every later comparison quick.
    schema = latest.equals(schema) ? schema : latest;
    chunks++;
    rows += slice.rows();
    bytes += slice.bytes();
  }

  private void advance() throws IOException {
    if (bytes >= groupBytes) {
      seal();
    }
    write(1 + workers.count() / WORKERS_PER_GROUP);
  }

  private void seal() {
    List<Column> columns = batches.size() < chunks ? List.of() : Column.allOf(schema);
    encoding.add(new Sealed(encoders.encode(batches, columns), rows, schema, chunks));
    batches = new ArrayList<>();
    chunks = 0;
    rows = 0;
    bytes = 0;
  }

  /** Starts to write the groups that are encoded, waiting until at most {@code most} are not. */
  private void write(int most) throws IOException {
    while (!encoding.isEmpty()
        && (encoding.size() > most || encoding.element().columns().isDone())) {
      Sealed sealed = encoding.remove();
      Map<Column, EncodedChunk> columns = sealed.columns().await();
      if (!written.isEmpty()) {
        Workers.awaitIo(written.get(written.size() - 1));
      }
      written.add(workers.submit(() -> store(sealed, columns)));
    }
  }

  private Span store(Sealed sealed, Map<Column, EncodedChunk> columns) throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Map.Entry<Column, EncodedChunk> column : columns.entrySet()) {
      stored.put(column.getKey(), file.add(column.getValue()));
    }
    return new Span(new RowGroup(sealed.rows(), stored), sealed.schema(), sealed.chunks());
  }
}
