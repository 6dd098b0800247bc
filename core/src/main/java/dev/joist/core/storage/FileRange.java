package dev.joist.core.storage;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Reads a range of bytes of an open file as a stream. It neither moves the channel's position nor
 * closes the channel.
 */
final class FileRange extends BlockInputStream {
  private final FileChannel channel;
  private final long end;
  private long at;

  FileRange(FileChannel channel, long start, long end) {
    this.channel = channel;
    this.end = end;
    at = start;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (at == end) {
      return length == 0 ? 0 : -1;
    }
    int count = channel.read(ByteBuffer.wrap(into, offset, (int) Math.min(length, end - at)), at);
    if (count < 0) {
      throw new EOFException("a temporary file was cut short");
    }
    at += count;
    return count;
  }
}
