package dev.joist.converter.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.tape.Limits;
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
 * Writes rows to a stream as a Parquet file. Each call to {@link #add} copies its rows into one
 * {@link Batch}, which holds them as columns under the schema passed to that call. Each row group
 * is encoded under the schema of its last batch.
 */
public final class ParquetWriter {
  /**
   * Sets how many row groups are encoded at the same time: one, plus one more for every 4 worker
   * threads. A single row group may have too few large columns to keep all workers busy.
   */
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
  private boolean hasLongRecord;

  private record Sealed(Encoders.Group columns, RowGroup group) {}

  /** Starts a file in a stream. The writer never closes the stream. */
  public ParquetWriter(OutputStream out, Encoders encoders) throws IOException {
    this.encoders = encoders;
    file = new ParquetFile(out, encoders.options.codec());
    shredding = new TaskQueue<>(encoders.workers);
    storing = new TaskQueue<>(encoders.workers);
  }

  /** Adds rows, whose values must fit the types of {@code schema}. */
  public void add(Rows more, Node schema) throws IOException {
    shredding.add(() -> encoders.shred(more, schema));
    count(more, schema);
  }

  /** Returns how many bytes have been written so far. */
  public long size() {
    return file.size();
  }

  /**
   * Returns the approximate size, as input JSON, of the rows in the row group that is still being
   * filled.
   */
  public long waiting() {
    return weight;
  }

  /**
   * Returns whether a row group has just ended, and one more of average size would take the file
   * past its target size.
   */
  public boolean isFull() {
    int begun = stored.size() + storing.size() + encoding.size();
    return batches == 0
        && !stored.isEmpty()
        && storedBytes / stored.size() * (begun + 1) > encoders.options.fileBytes();
  }

  /**
   * Writes the remaining rows and the footer. All rows must have been added under this same schema.
   */
  public FileSummary finish(Node schema) throws IOException {
    return file.finish(schema, flush());
  }

  /**
   * Counts rows without keeping their values. Their row group is written with no column chunks, so
   * the caller must encode those later by reading the input again.
   */
  void skip(Rows more, Node schema) throws IOException {
    more.release().run();
    count(more, schema);
  }

  /** Writes the buffered rows, and returns all the file's row groups. */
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
    hasLongRecord |= more.weight() >= Limits.LONG_RECORD_BYTES;
    if (weight >= encoders.options.rowGroupBytes()) {
      seal();
      if (hasLongRecord) {
        // Encoding holds several copies of the record. The next long one must not be read
        // meanwhile.
        write(0);
        hasLongRecord = false;
      }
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

  /**
   * Starts to write the row groups whose encoding is done, in order. Blocks until at most {@code
   * most} row groups are still being encoded.
   */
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
