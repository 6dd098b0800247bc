package dev.joist.core.codec;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.PeekedStream;
import dev.joist.shaded.org.apache.commons.compress.MemoryLimitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stream that detects and undoes up to two layers of compression, such as a file that was gzipped
 * twice. Uncompressed input passes through. Corrupt data throws {@link DamagedException}, and a
 * failure of the underlying stream is rethrown unchanged.
 */
public final class Decompressed extends BlockInputStream {
  private static final int MOST_LAYERS = 2;

  /** Enough for the usual headers of an xz stream and its first block. */
  private static final int HEAD_BYTES = 64;

  private final Stored stored;
  private final long fileSize;
  private final List<String> layers = new ArrayList<>();
  private InputStream contents;
  private boolean started;

  public Decompressed(InputStream in) {
    this(in, /* fileSize= */ -1);
  }

  /**
   * @param fileSize the size of the file that {@code in} reads, or -1 if it reads anything else. A
   *     small file may then be read whole, before any of its text is returned
   */
  public Decompressed(InputStream in, long fileSize) {
    this.fileSize = fileSize;
    stored = new Stored(in);
    contents = stored;
  }

  /** Returns the first four bytes as a big-endian int, padded with zeros if there are fewer. */
  public static int magic(byte[] head) {
    return ByteBuffer.wrap(Arrays.copyOf(head, Integer.BYTES)).getInt();
  }

  /** Returns whether the input is compressed. The answer is valid only after the first read. */
  public boolean wasCompressed() {
    return !layers.isEmpty();
  }

  /**
   * Reads enough of a file to tell how much of the heap it takes to decompress, and returns that,
   * or 0 if it is only a few buffers. Nothing is decompressed yet. Call this once before the first
   * read, or not at all.
   */
  public long prepareDecoder() throws IOException {
    if (fileSize < 0) {
      return 0;
    }
    byte[] head = peek(HEAD_BYTES);
    Compression outer = Compression.of(magic(head)).orElse(null);
    if (isSmallGzipFile(outer)) {
      return openSmallGzipFile().heapBytes();
    }
    return outer == Compression.XZ ? Compression.xzDecoderBytes(head) : 0;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count;
    try {
      if (!started) {
        start();
      }
      count = contents.read(into, at, length);
    } catch (MemoryLimitException e) {
      throw new DecoderMemoryException(
          "its xz dictionary needs a heap of "
              + (e.getMemoryNeededInKb() / 512 + 1)
              + " MB; give that with JOIST_OPTS=-Xmx...",
          e);
    } catch (IOException | RuntimeException e) {
      stored.checkHasNotFailed();
      throw DamagedException.in(String.join(" and ", layers) + " data", e);
    }
    // A decoder may have swallowed an I/O failure and reported the end of the data instead.
    stored.checkHasNotFailed();
    return count;
  }

  @Override
  public void close() throws IOException {
    contents.close();
  }

  private void start() throws IOException {
    started = true;
    for (Optional<Compression> next = nextLayer(); next.isPresent(); next = nextLayer()) {
      if (layers.size() == MOST_LAYERS) {
        throw new DamagedException("the file is compressed three times or more");
      }
      if (isSmallGzipFile(next.get())) {
        openSmallGzipFile();
      } else {
        layers.add(next.get().toString());
        contents = next.get().open(contents);
      }
    }
  }

  private boolean isSmallGzipFile(@Nullable Compression next) {
    return layers.isEmpty() && next == Compression.GZIP && SmallGzipFile.suits(fileSize);
  }

  private SmallGzipFile openSmallGzipFile() {
    SmallGzipFile file = new SmallGzipFile(contents, (int) fileSize);
    layers.add(Compression.GZIP.toString());
    contents = file;
    return file;
  }

  private Optional<Compression> nextLayer() throws IOException {
    return Compression.of(magic(peek(Integer.BYTES)));
  }

  private byte[] peek(int length) throws IOException {
    PeekedStream peeked = new PeekedStream(contents, length);
    contents = peeked;
    return peeked.head();
  }

  /**
   * Wraps the underlying stream and remembers its failure, so that an I/O error is not reported as
   * corrupt data.
   */
  private static final class Stored extends BlockInputStream {
    private final InputStream in;
    private @Nullable Exception failure;

    Stored(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      try {
        return in.read(into, at, length);
      } catch (IOException | RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }

    void checkHasNotFailed() throws IOException {
      if (failure instanceof IOException checked) {
        throw checked;
      }
      if (failure instanceof RuntimeException unchecked) {
        throw unchecked;
      }
    }
  }
}
