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
 *
 * <p>The file is not mapped into memory, although that saves about 0.4 s of system time per GB. If
 * a mapped file is truncated, as log rotation can do, the JVM may crash or throw an error at an
 * unpredictable point.
 */
final class LargeFile extends BlockInputStream implements Seekable {
  private static final int LEAST_BYTES = 16 << 20;

  /**
   * The most bytes to read in one call, 128 KiB. The JDK reads into a native buffer and then copies
   * to the array. At this size the buffer is still in the CPU cache for that copy.
   */
  private static final int READ_BYTES = 1 << 17;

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
    int count = channel.read(ByteBuffer.wrap(into, at, Math.min(length, READ_BYTES)), position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public void readFully(long start, byte[] into, int length) throws IOException {
    for (int at = 0; at < length; ) {
      int count =
          channel.read(ByteBuffer.wrap(into, at, Math.min(length - at, READ_BYTES)), start + at);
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
