package dev.joist.converter.reader;

import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.tape.ByteSink;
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
    return new Text(rows, new Workers(threads));
  }

  private static final class Text extends BlockInputStream {
    private final Workers workers;
    private final Readers files;
    private final ByteSink text = new ByteSink();
    private final JsonLinesWriter lines;
    private @Nullable BatchReader file;
    private boolean hasEnded;
    private int position;

    Text(Opener rows, Workers workers) throws IOException {
      this.workers = workers;
      files = rows.open(workers);
      lines = new JsonLinesWriter(text, Long.MAX_VALUE, workers);
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      while (position == text.size() && !hasEnded) {
        printMore();
      }
      int count = Math.min(length, text.size() - position);
      System.arraycopy(text.array(), position, into, at, count);
      position += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() {
      workers.close();
    }

    private void printMore() throws IOException {
      text.resize(0);
      position = 0;
      if (file == null || !lines.addBatch(file)) {
        file = files.next();
        if (file == null) {
          lines.finish();
          hasEnded = true;
        }
      }
    }
  }
}
