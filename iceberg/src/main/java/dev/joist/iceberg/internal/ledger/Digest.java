package dev.joist.iceberg.internal.ledger;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.source.Source;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Computes the sizes and checksums ({@link Fingerprint}) of one file while the file is read, in one
 * pass or several. It also detects whether the file starts with the contents of a file that the
 * table has already loaded. A file's "stored bytes" are the bytes in storage, and its "text" is
 * those bytes decompressed.
 */
final class Digest {
  static final int BLOCK_BYTES = 1 << 17;

  private static final int LEAST_BLOCK_BYTES = 1 << 10;

  private final long storedSize;
  private final Checksum stored;

  /** The checksum of the decompressed text. It stays empty if the file is not compressed. */
  private final Checksum text;

  private boolean isCompressed;
  private boolean textHasEnded;

  /** Creates a digest that can compare the file with each of the given loaded files. */
  Digest(Source file, List<LoadedFile> loaded) {
    storedSize = file.size();
    List<Long> sizes =
        loaded.stream()
            .flatMap(entry -> Stream.of(entry.contents().stored().size(), entry.textSize()))
            .toList();
    stored = new Checksum(sizes);
    text = new Checksum(sizes);
  }

  /**
   * Reads the file until it ends, or until more than {@code textBytes} bytes of its text are read.
   */
  void read(Source file, long textBytes) throws IOException {
    try (InputStream bytes = watchStored(file.open(), 0);
        InputStream in = watchText(new Decompressed(CloseShieldInputStream.wrap(bytes)))) {
      byte[] block = new byte[(int) Math.min(BLOCK_BYTES, Math.max(LEAST_BLOCK_BYTES, storedSize))];
      int count = 0;
      for (long read = 0; count >= 0 && read <= textBytes; read += count) {
        count = in.read(block);
      }
      if (count < 0) {
        bytes.transferTo(OutputStream.nullOutputStream());
      }
    } catch (DamagedException e) {
      // The file is corrupt from here on, but the bytes read so far can still be compared with
      // loaded files. The error is reported later, when the file's records are read.
    } catch (IOException e) {
      throw StorageException.cannot("read " + file.name(), e);
    }
  }

  /** Returns whether the file, as far as it was read, starts with all the text of a loaded file. */
  boolean startsWith(LoadedFile loaded) {
    return (isCompressed ? text : stored).startsWith(loaded.contents().text())
        || hasTheBytesOf(loaded);
  }

  /** Returns whether the file, read to its end, has the text of a loaded file and no more. */
  boolean isAllOf(LoadedFile loaded) {
    return whole()
        .filter(all -> hasTheBytesOf(loaded) || all.text().equals(loaded.contents().text()))
        .isPresent();
  }

  boolean isCompressed() {
    return isCompressed;
  }

  /** Returns the fingerprint, if all of the file was read. */
  Optional<Fingerprint> whole() {
    return stored.size() == storedSize && (textHasEnded || !isCompressed)
        ? Optional.of(new Fingerprint(stored.soFar(), (isCompressed ? text : stored).soFar()))
        : Optional.empty();
  }

  /**
   * Wraps a stream of the file's stored bytes, which begins at offset {@code start}, so that
   * reading it updates this digest.
   */
  InputStream watchStored(InputStream in, long start) {
    return new Watched(in, start) {
      @Override
      void take(long position, byte[] bytes, int at, int count) {
        stored.add(position, bytes, at, Math.max(count, 0));
      }
    };
  }

  /** Wraps a stream of the file's text, so that reading it updates this digest. */
  InputStream watchText(Decompressed in) {
    return new Watched(in, 0) {
      @Override
      void take(long position, byte[] bytes, int at, int count) {
        isCompressed = in.wasCompressed();
        textHasEnded |= count < 0;
        if (isCompressed && count > 0) {
          text.add(position, bytes, at, count);
        }
      }
    };
  }

  /**
   * Returns whether the file has exactly the stored bytes of a loaded file. This is the only way to
   * recognize a compressed file that Joist 0.2.0 loaded, since that version recorded no checksum of
   * the decompressed text.
   */
  private boolean hasTheBytesOf(LoadedFile loaded) {
    return storedSize == loaded.contents().stored().size()
        && stored.startsWith(loaded.contents().stored());
  }

  /**
   * A stream that passes each block that is read to {@code take}. At the end of the stream, {@code
   * take} gets a negative {@code count}.
   */
  private abstract static class Watched extends BlockInputStream {
    private final InputStream in;
    private long position;

    Watched(InputStream in, long start) {
      this.in = in;
      position = start;
    }

    abstract void take(long position, byte[] bytes, int at, int count);

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = in.read(into, at, length);
      take(position, into, at, count);
      position += Math.max(count, 0);
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
