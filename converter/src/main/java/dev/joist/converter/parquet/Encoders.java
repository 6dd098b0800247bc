package dev.joist.converter.parquet;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.page.ChunkEncoder;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.tape.Limits;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The worker threads and reusable buffers that encode rows as Parquet column chunks. Rows are first
 * copied into a {@link Batch}, which holds them as columns. Several files can share one instance.
 */
public final class Encoders {
  /**
   * The most memory that a batch may hold and still be kept for reuse. A batch that grew larger,
   * for unusual input, is left to the garbage collector.
   */
  private static final long LARGEST_SPARE_BATCH = 4 << 20;

  /** Likewise for an encoder, whose buffers grow to twice the size of its largest page. */
  private static final long LARGEST_SPARE_ENCODER = 2L * Limits.LONG_RECORD_BYTES;

  final Workers workers;
  final FileOptions options;
  private final Spares spares;

  /**
   * The sizes of the last new batch. The next is made that large at once, since growing leaves much
   * garbage.
   */
  private volatile Batch.Sizes lastSizes = Batch.Sizes.NONE;

  private record Spares(Queue<Batch> batches, Queue<ChunkEncoder> encoders, Queue<byte[]> blocks) {}

  /** A task that has sole use of an encoder while it runs. */
  interface Task<T> {
    T run(ChunkEncoder encoder) throws IOException;
  }

  public Encoders(Workers workers, FileOptions options) {
    this(
        workers,
        options,
        new Spares(
            new ConcurrentLinkedQueue<>(),
            new ConcurrentLinkedQueue<>(),
            new ConcurrentLinkedQueue<>()));
  }

  private Encoders(Workers workers, FileOptions options, Spares spares) {
    this.workers = workers;
    this.options = options;
    this.spares = spares;
  }

  /**
   * Returns encoders that share this object's reusable memory, but do all their work on the calling
   * thread.
   */
  public Encoders onCallingThread() {
    return new Encoders(new Workers(1), options, spares);
  }

  /** Copies rows into a batch, which holds them as columns, and releases the rows' own memory. */
  Batch shred(Rows rows, Node schema) {
    Batch spare = spares.batches().poll();
    Batch batch = spare == null ? new Batch(schema, lastSizes) : spare.reusedFor(schema);
    rows.copier().accept(batch);
    if (spare == null) {
      lastSizes = batch.size() <= LARGEST_SPARE_BATCH / 2 ? batch.sizes() : Batch.Sizes.NONE;
    }
    rows.release().run();
    return batch;
  }

  /** Waits for the batches of a row group, and starts to encode each of these columns. */
  Group encode(TaskQueue<Batch> shredding, List<Column> columns) throws IOException {
    List<Batch> batches = new ArrayList<>();
    shredding.drain(batches::add);
    TaskQueue<Optional<EncodedChunk>> chunks = new TaskQueue<>(workers);
    for (Column column : columns) {
      chunks.add(withEncoder(encoder -> encoder.encode(column, batches)));
    }
    return new Group(batches, columns, chunks, spares.batches());
  }

  <T> Callable<T> withEncoder(Task<T> task) {
    return () -> {
      ChunkEncoder spare = spares.encoders().poll();
      ChunkEncoder encoder =
          spare != null ? spare : new ChunkEncoder(options.codec(), spares.blocks());
      T result = task.run(encoder);
      if (encoder.memory() <= LARGEST_SPARE_ENCODER) {
        spares.encoders().add(encoder);
      }
      return result;
    };
  }

  /** The column chunks of one row group, while worker threads encode them. */
  record Group(
      List<Batch> batches,
      List<Column> columns,
      TaskQueue<Optional<EncodedChunk>> chunks,
      Queue<Batch> spare) {
    boolean isDone() {
      return chunks.isDone();
    }

    /**
     * Waits for the encoding, and returns the column chunks in order. A column is left out if its
     * type changed partway through the row group, because the earlier values must then be read
     * again from the input. Call this only once.
     */
    Map<Column, EncodedChunk> await() throws IOException {
      Map<Column, EncodedChunk> encoded = new LinkedHashMap<>();
      for (Column column : columns) {
        chunks.take().ifPresent(chunk -> encoded.put(column, chunk));
      }
      batches.stream().filter(batch -> batch.memory() <= LARGEST_SPARE_BATCH).forEach(spare::add);
      return encoded;
    }
  }
}
