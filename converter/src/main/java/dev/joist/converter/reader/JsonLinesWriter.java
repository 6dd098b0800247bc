package dev.joist.converter.reader;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.converter.internal.json.BatchPrinter;
import dev.joist.core.storage.StorageException;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.text.Option;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Writes the rows of Parquet files to a stream as JSON Lines, in order. The calling thread decodes
 * batches, and workers print them.
 */
public final class JsonLinesWriter {
  /** How many bytes of batches may wait to be printed, however many workers there are. */
  private static final int MOST_WAITING = 32 << 20;

  /** Buffers that unusually long rows have grown beyond this size are not used again. */
  private static final int LARGEST_SPARE = 16 << 20;

  /**
   * Decoding comes in bursts, with each page, so workers need a longer queue than usual to stay
   * busy.
   */
  private static final int BATCHES_PER_WORKER = 6;

  private final OutputStream out;
  private final int mostBatches;
  private final TaskQueue<Printed> printing;
  private final Deque<Buffers> spares = new ArrayDeque<>();
  private final long limit;
  private long rows;
  private long waitingBytes;

  /** A batch and its text. Both are used again once the text is written. */
  private record Buffers(Batch batch, ByteSink text) {}

  /** A batch whose first rows, and usually all of them, have been printed to its text. */
  private record Printed(Buffers buffers, BatchPrinter printer, String file) {}

  /** Creates a writer that stops after {@code limit} rows. It never closes the stream. */
  public JsonLinesWriter(OutputStream out, long limit, Workers workers) {
    if (limit < 0) {
      throw new JoistException(Option.LIMIT + " cannot be negative");
    }
    this.out = out;
    this.limit = limit;
    mostBatches = BATCHES_PER_WORKER * workers.count();
    printing = new TaskQueue<>(workers);
  }

  /** Returns whether the limit is reached, so that no more files need be opened. */
  public boolean isFull() {
    return rows == limit;
  }

  public void add(BatchReader file) throws IOException {
    while (addBatch(file)) {
      // Each turn prints one batch.
    }
  }

  /**
   * Adds the next batch of a file's rows. Returns false if there is none, or the limit is reached.
   */
  boolean addBatch(BatchReader file) throws IOException {
    if (isFull()) {
      return false;
    }
    Buffers next = spareFor(file.schema());
    if (!file.next(next.batch)) {
      spares.push(next);
      return false;
    }
    int count = (int) Math.min(next.batch.rows(), limit - rows);
    rows += count;
    waitingBytes += next.batch.size();
    printing.add(
        () -> printMore(new Printed(next, new BatchPrinter(next.batch, count), file.name())));
    while (waitingBytes > MOST_WAITING || printing.size() > mostBatches) {
      write(printing.take());
    }
    return true;
  }

  /** Writes the remaining rows, and returns how many rows there were in all. */
  public long finish() throws IOException {
    printing.drain(this::write);
    try {
      out.flush();
    } catch (IOException e) {
      throw StorageException.cannot("print", e);
    }
    return rows;
  }

  private Buffers spareFor(Node schema) {
    Buffers spare = spares.poll();
    return spare != null && spare.batch.schema() == schema
        ? spare
        : new Buffers(new Batch(schema), spare != null ? spare.text : new ByteSink());
  }

  /** Replaces a batch's text with that of its next rows. */
  private static Printed printMore(Printed next) {
    try {
      next.buffers.text.resize(0);
      next.printer.printMore(next.buffers.text);
      return next;
    } catch (UnreadableParquet e) {
      throw ParquetReader.failure(next.file, e);
    } catch (OutOfMemoryError e) {
      throw ParquetReader.failure(next.file, e);
    }
  }

  private void write(Printed printed) throws IOException {
    Buffers buffers = printed.buffers;
    write(buffers.text);
    while (printed.printer.hasMore()) {
      write(printMore(printed).buffers.text);
    }
    waitingBytes -= buffers.batch.size();
    if (buffers.batch.memory() + buffers.text.array().length <= LARGEST_SPARE) {
      spares.push(buffers);
    }
  }

  private void write(ByteSink text) throws IOException {
    try {
      out.write(text.array(), 0, text.size());
    } catch (IOException e) {
      throw StorageException.cannot("print", e);
    }
  }
}
