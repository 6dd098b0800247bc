package dev.joist.core.storage;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An input stream over a local file of more than 16 MiB. Several threads can also read the file at
 * once, each at its own position.
 */
final class LargeFile extends BlockInputStream implements Seekable {
  private static final int LEAST_BYTES = 16 << 20;

  /**
   * The most bytes to read in one call, 128 KiB. The JDK reads into a native buffer and then copies
   * to the array. At this size the buffer is still in the CPU cache for that copy.
   */
  private static final int READ_BYTES = 1 << 17;

  /** A mapping has a fixed cost, which a shorter copy does not repay. */
  private static final int LEAST_MAPPED_BYTES = 1 << 17;

  private final FileChannel channel;
  private long position;

  LargeFile(Path path) throws IOException {
    channel = FileChannel.open(path);
  }

  static boolean suits(Path path) throws IOException {
    return path.getFileSystem() == FileSystems.getDefault() && Files.size(path) > LEAST_BYTES;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = read(position, into, at, length);
    position += Math.max(count, 0);
    return count;
  }

  private int read(long start, byte[] into, int at, int length) throws IOException {
    int mapped = length - length % Long.BYTES;
    return mapped >= LEAST_MAPPED_BYTES && MappedCopy.copy(channel, start, into, at, mapped)
        ? mapped
        : channel.read(ByteBuffer.wrap(into, at, Math.min(length, READ_BYTES)), start);
  }

  @Override
  public void readFully(long start, byte[] into, int length) throws IOException {
    for (int at = 0; at < length; ) {
      int count = read(start + at, into, at, length - at);
      if (count < 0) {
        throw new EOFException();
      }
      at += count;
    }
  }

  @Override
  public void seek(long position) {
    this.position = position;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
