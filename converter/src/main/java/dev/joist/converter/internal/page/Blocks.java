package dev.joist.converter.internal.page;

import dev.joist.core.tape.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/**
 * Holds encoded bytes until they are written to a file. Large amounts are held in pooled 64 KiB
 * blocks. With newly allocated arrays instead, the garbage collector would copy most of the output
 * during its stop-the-world pauses.
 */
public final class Blocks {
  private static final int BLOCK_BYTES = 1 << 16;

  private final Queue<byte[]> spare;
  private final List<byte[]> parts = new ArrayList<>();
  private long size;

  Blocks(Queue<byte[]> spare) {
    this.spare = spare;
  }

  long size() {
    return size;
  }

  void add(ByteSink bytes) {
    int at = 0;
    for (; bytes.size() - at >= BLOCK_BYTES; at += BLOCK_BYTES) {
      byte[] reused = spare.poll();
      byte[] block = reused != null ? reused : new byte[BLOCK_BYTES];
      System.arraycopy(bytes.array(), at, block, 0, BLOCK_BYTES);
      parts.add(block);
    }
    parts.add(Arrays.copyOfRange(bytes.array(), at, bytes.size()));
    size += bytes.size();
  }

  void drainTo(OutputStream out) throws IOException {
    for (byte[] part : parts) {
      out.write(part);
      if (part.length == BLOCK_BYTES) {
        spare.add(part);
      }
    }
    parts.clear();
  }
}
