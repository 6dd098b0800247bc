package dev.joist.converter.reader;

import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.BlockOutputStream;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of Parquet files as an input of JSON Lines, so that they can go through the same
 * pipeline as any other. It can be read any number of times.
 *
 * @param threads how many threads print the rows
 */
public record RowSource(String name, Opener rows, int threads) implements Source {

  /** Gives the readers of some files, one after another. */
  public interface Readers {
    /** Returns null after the last. */
    @Nullable BatchReader next() throws IOException;
  }

  /** Starts to read the files from the beginning. */
  public interface Opener {
    Readers open(Workers workers) throws IOException;
  }

  public Sources asInput() {
    return Sources.of(this, Syntax.PRINTED);
  }

  /**
   * The size of the text is not known, but a negative one would make this a stream that can be read
   * only once.
   */
  @Override
  public long size() {
    return 0;
  }

  @Override
  public boolean isKnownToBeLines() {
    return true;
  }

  @Override
  public InputStream open() throws IOException {
    // One more thread decodes the files, so that the reader of the text need not wait for that.
    return new Text(rows, new Workers(threads == 1 ? 1 : threads + 1));
  }

  private static final class Text extends BlockInputStream {
    /** About how much text is made ahead of the reader. */
    private static final int BLOCK_BYTES = 4 << 20;

    private final Workers workers;
    private final Readers files;
    private final TaskQueue<Boolean> printing;
    private final JsonLinesWriter lines;
    private @Nullable BatchReader file;

    // The reader takes from one block while the other is filled.
    private ByteSink reading = new ByteSink();
    private ByteSink filling = new ByteSink();
    private int position;

    Text(Opener rows, Workers workers) throws IOException {
      this.workers = workers;
      files = rows.open(workers);
      lines =
          new JsonLinesWriter(
              new BlockOutputStream() {
                @Override
                public void write(byte[] bytes, int at, int length) {
                  filling.write(bytes, at, length);
                }
              },
              Long.MAX_VALUE,
              workers);
      printing = new TaskQueue<>(workers);
      printing.add(this::fill);
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      while (position == reading.size() && printing.size() > 0) {
        boolean hasMore = printing.take();
        ByteSink spent = reading;
        reading = filling;
        filling = spent;
        position = 0;
        if (hasMore) {
          printing.add(this::fill);
        }
      }
      int count = Math.min(length, reading.size() - position);
      System.arraycopy(reading.array(), position, into, at, count);
      position += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() {
      workers.close();
    }

    /** Prints the next block, and returns false if it is the last. */
    private boolean fill() throws IOException {
      filling.resize(0);
      while (filling.size() < BLOCK_BYTES) {
        if (file == null || !lines.addBatch(file)) {
          file = files.next();
          if (file == null) {
            lines.finish();
            return false;
          }
        }
      }
      return true;
    }
  }
}
