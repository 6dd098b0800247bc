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
  private final OutputStream out;
  private final TaskQueue<Printed> printing;
  private final Deque<Printed> spares = new ArrayDeque<>();
  private final long limit;
  private long rows;

  /** A batch and its text. Both are used again once the text is written. */
  private record Printed(Batch batch, ByteSink text) {}

  /** Creates a writer that stops after {@code limit} rows. It never closes the stream. */
  public JsonLinesWriter(OutputStream out, long limit, Workers workers) {
    if (limit < 0) {
      throw new JoistException(Option.LIMIT + " cannot be negative");
    }
    this.out = out;
    this.limit = limit;
    printing = new TaskQueue<>(workers);
  }

  /** Returns whether the limit is reached, so that no more files need be opened. */
  public boolean isFull() {
    return rows == limit;
  }

  public void add(BatchReader file) throws IOException {
    while (!isFull()) {
      Printed next = spareFor(file.schema());
      if (!file.next(next.batch)) {
        spares.push(next);
        return;
      }
      int count = (int) Math.min(next.batch.rows(), limit - rows);
      rows += count;
      printing.add(() -> print(next, count, file.name()));
      printing.keepShort(this::write);
    }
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

  private Printed spareFor(Node schema) {
    Printed spare = spares.poll();
    return spare != null && spare.batch.schema() == schema
        ? spare
        : new Printed(new Batch(schema), spare != null ? spare.text : new ByteSink());
  }

  private static Printed print(Printed next, int count, String file) {
    try {
      next.text.resize(0);
      BatchPrinter.print(next.batch, count, next.text);
      return next;
    } catch (UnreadableParquet e) {
      throw ParquetReader.failure(file, e);
    }
  }

  private void write(Printed printed) throws IOException {
    try {
      out.write(printed.text.array(), 0, printed.text.size());
    } catch (IOException e) {
      throw StorageException.cannot("print", e);
    }
    spares.push(printed);
  }
}
