package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Batch;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.page.ChunkEncoder;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;

/** Turns chunks into batches and batches into column chunks, on the workers, reusing memory. */
final class Encoders {
  /** A batch that held an unusual chunk is not worth keeping. */
  private static final long LARGEST_SPARE_BATCH = 4L * ScanOptions.CHUNK_BYTES;

  private final Workers workers;
  private final Codec codec;
  private final Queue<Batch> spareBatches = new ConcurrentLinkedQueue<>();
  private final Queue<ChunkEncoder> spareEncoders = new ConcurrentLinkedQueue<>();

  private final Queue<byte[]> spareBlocks = new ConcurrentLinkedQueue<>();

  /** Work that needs an encoder to itself. */
  interface Task<T> {
    T run(ChunkEncoder encoder) throws IOException;
  }

  Encoders(Workers workers, Codec codec) {
    this.workers = workers;
    this.codec = codec;
  }

  /** Starts to copy records into a batch, and releases their tape after. */
  Future<Batch> shred(Slice slice, Type.Struct type) {
    return workers.submit(
        () -> {
          Batch spare = spareBatches.poll();
          Batch batch = spare != null && spare.type().equals(type) ? spare : new Batch(type);
          batch.clear();
          batch.add(slice.tape(), slice.records());
          slice.release().run();
          return batch;
        });
  }

  /** Waits for the batches of a row group, and starts to encode each of these columns. */
  EncodingGroup encode(List<Future<Batch>> shredding, List<Column> columns) {
    List<Batch> batches = shredding.stream().map(Workers::await).toList();
    Map<Column, Future<Optional<EncodedChunk>>> chunks = new LinkedHashMap<>();
    for (Column column : columns) {
      chunks.put(column, submit(encoder -> encoder.encode(column, batches)));
    }
    return new EncodingGroup(batches, chunks);
  }

  <T> Future<T> submit(Task<T> task) {
    return workers.submit(
        () -> {
          ChunkEncoder spare = spareEncoders.poll();
          ChunkEncoder encoder = spare != null ? spare : new ChunkEncoder(codec, spareBlocks);
          T result = task.run(encoder);
          spareEncoders.add(encoder);
          return result;
        });
  }

  /** The columns of one row group, on their way. */
  final class EncodingGroup {
    private final List<Batch> batches;
    private final Map<Column, Future<Optional<EncodedChunk>>> chunks;
    private final Queue<Future<?>> unfinished;

    private EncodingGroup(List<Batch> batches, Map<Column, Future<Optional<EncodedChunk>>> chunks) {
      this.batches = batches;
      this.chunks = chunks;
      unfinished = new ArrayDeque<>(chunks.values());
    }

    boolean isDone() {
      while (!unfinished.isEmpty() && unfinished.element().isDone()) {
        unfinished.remove();
      }
      return unfinished.isEmpty();
    }

    /** Waits, and returns in order the columns that the batches could give. Call it once. */
    Map<Column, EncodedChunk> await() throws IOException {
      Map<Column, EncodedChunk> encoded = new LinkedHashMap<>();
      for (Map.Entry<Column, Future<Optional<EncodedChunk>>> chunk : chunks.entrySet()) {
        Workers.awaitIo(chunk.getValue()).ifPresent(done -> encoded.put(chunk.getKey(), done));
      }
      batches.stream()
          .filter(batch -> batch.memory() <= LARGEST_SPARE_BATCH)
          .forEach(spareBatches::add);
      return encoded;
    }
  }
}
