package dev.joist.converter.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.work.TaskQueue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a stream as a Parquet file. Each run of rows is copied into columns under the
 * schema that comes with it, and each row group is encoded under that of its last.
 */
public final class ParquetWriter {
  /** With more workers than a row group has heavy columns, several groups must be on their way. */
  private static final int WORKERS_PER_GROUP = 4;

  final ParquetFile file;
  private final Encoders encoders;
  private final TaskQueue<Batch> shredding;
  private final Queue<Sealed> encoding = new ArrayDeque<>();
  private final TaskQueue<RowGroup> storing;
  private final List<RowGroup> stored = new ArrayList<>();
  private long storedBytes;

  // The row group being filled.
  private @Nullable Node schema;
  private int batches;
  private long rows;
  private long weight;

  private record Sealed(Encoders.Group columns, RowGroup group) {}

  /** Starts a file in a stream, which it leaves open. */
  public ParquetWriter(OutputStream out, Encoders encoders) throws IOException {
    this.encoders = encoders;
    file = new ParquetFile(out, encoders.options.codec());
    shredding = new TaskQueue<>(encoders.workers);
    storing = new TaskQueue<>(encoders.workers);
  }

  /** Adds rows that the schema fits. */
  public void add(Rows more, Node schema) throws IOException {
    shredding.add(() -> encoders.shred(more, schema));
    count(more, schema);
  }

  /** Returns the bytes that are written. */
  public long size() {
    return file.size();
  }

  /** Returns the weight of the rows that wait for their row group to fill. */
  public long waiting() {
    return weight;
  }

  /** Returns whether a row group has just ended, and one more would take the file past its size. */
  public boolean isFull() {
    int begun = stored.size() + storing.size() + encoding.size();
    return batches == 0
        && !stored.isEmpty()
        && storedBytes / stored.size() * (begun + 1) > encoders.options.fileBytes();
  }

  /** Ends a file whose schema never changed. */
  public FileSummary finish(Node schema) throws IOException {
    return file.finish(schema, flush());
  }

  /** Counts rows without keeping their values. Their row group will have no column. */
  void skip(Rows more, Node schema) throws IOException {
    more.release().run();
    count(more, schema);
  }

  /** Writes what is left, and returns all the row groups. */
  List<RowGroup> flush() throws IOException {
    if (batches > 0) {
      seal();
    }
    write(0);
    storing.drain(this::keep);
    file.flush();
    return stored;
  }

  private void keep(RowGroup group) {
    stored.add(group);
    storedBytes = file.size();
  }

  private void count(Rows more, Node latest) throws IOException {
    schema = latest;
    batches++;
    rows += more.count();
    weight += more.weight();
    if (weight >= encoders.options.rowGroupBytes()) {
      seal();
    }
    write(1 + encoders.workers.count() / WORKERS_PER_GROUP);
  }

  private void seal() throws IOException {
    Node last = requireNonNull(schema);
    List<Column> columns = shredding.size() < batches ? List.of() : last.columns();
    encoding.add(
        new Sealed(
            encoders.encode(shredding, columns), new RowGroup(rows, Map.of(), last, batches)));
    batches = 0;
    rows = 0;
    weight = 0;
  }

  /** Starts to write the groups that are encoded, waiting until at most {@code most} are not. */
  private void write(int most) throws IOException {
    while (!encoding.isEmpty()
        && (encoding.size() > most || encoding.element().columns().isDone())) {
      Sealed sealed = encoding.remove();
      Map<Column, EncodedChunk> columns = sealed.columns().await();
      storing.drain(this::keep);
      storing.add(() -> sealed.group().with(file.add(columns)));
    }
    if (storing.isDone()) {
      storing.drain(this::keep);
    }
  }
}
