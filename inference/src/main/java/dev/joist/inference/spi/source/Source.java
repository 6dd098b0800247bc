package dev.joist.inference.spi.source;

import dev.joist.inference.internal.input.LocalFiles;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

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

  /** A file, or a named pipe or device. */
  record OfFile(String name, Path path, long size, FileTime modified) implements Source {
    @Override
    public boolean hasChanged() throws IOException {
      try {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        return size >= 0 && (now.size() != size || !now.lastModifiedTime().equals(modified));
      } catch (NoSuchFileException removedOnceOpen) {
        return false;
      }
    }

    @Override
    public InputStream open() throws IOException {
      return LocalFiles.open(path, size);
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
      return new FilterInputStream(stream) {
        @Override
        public void close() {}
      };
    }
  }

  /** A caller's bytes. */
  final class OfBytes implements Source {
    private final String name;
    private final byte[] bytes;

    public OfBytes(String name, byte[] bytes) {
      this.name = name;
      this.bytes = bytes;
    }

    @Override
    public String name() {
      return name;
    }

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
