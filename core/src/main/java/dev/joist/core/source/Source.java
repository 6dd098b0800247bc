package dev.joist.core.source;

import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** One file of the input, or a stream that stands for one. */
public interface Source {
  /** Returns what findings call it. */
  String name();

  /** Returns its size as stored, or -1 if it is a stream, which can be read only once. */
  long size();

  /** Opens its bytes as stored. */
  InputStream open() throws IOException;

  /** Returns whether it is part of a file that is JSON Lines, whatever its own first line is. */
  default boolean isKnownToBeLines() {
    return false;
  }

  /** Returns whether it is seen to differ from what it was when it was looked up. */
  default boolean hasChanged() throws IOException {
    return false;
  }

  /** A file, or a range of one that starts and ends between lines; or a named pipe or device. */
  record OfFile(StoragePath.Entry entry, long start, long end) implements Source {
    public OfFile(StoragePath.Entry entry) {
      this(entry, 0, entry.size());
    }

    @Override
    public String name() {
      return entry.path().toString();
    }

    @Override
    public long size() {
      return entry.isFile() ? end - start : -1;
    }

    @Override
    public boolean isKnownToBeLines() {
      return end - start < entry.size();
    }

    /** A file that is removed once it is open can still be read whole. */
    @Override
    public boolean hasChanged() throws IOException {
      return entry.isFile()
          && entry
              .path()
              .stat()
              .filter(now -> now.size() != entry.size() || !now.version().equals(entry.version()))
              .isPresent();
    }

    @Override
    public InputStream open() throws IOException {
      InputStream in = entry.path().open(start);
      return isKnownToBeLines()
          ? BoundedInputStream.builder().setInputStream(in).setMaxCount(size()).get()
          : in;
    }
  }

  /** A caller's stream, which stays open. */
  record OfStream(String name, InputStream stream) implements Source {
    @Override
    public long size() {
      return -1;
    }

    @Override
    public InputStream open() {
      return CloseShieldInputStream.wrap(stream);
    }
  }

  /** A caller's bytes. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record OfBytes(String name, byte[] bytes) implements Source {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes);
    }
  }
}
