package dev.joist.core.chunk;

import dev.joist.core.tape.Bytes;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Keeps the buffers of chunks for reuse. Any thread may use it. */
final class ChunkBuffers {
  private final int chunkBytes;
  private final Deque<byte[]> spares = new ConcurrentLinkedDeque<>();

  ChunkBuffers(int chunkBytes) {
    this.chunkBytes = chunkBytes;
  }

  /**
   * Returns a padded buffer of the usual size. The one used last is the likeliest to be in the
   * processor's cache.
   */
  byte[] take() {
    byte[] spare = spares.pollFirst();
    return spare != null ? spare : new byte[chunkBytes + Bytes.PADDING];
  }

  void recycle(Chunk chunk) {
    if (chunk.ownsBuffer() && chunk.bytes().length == chunkBytes + Bytes.PADDING) {
      spares.addFirst(chunk.bytes());
    }
  }
}
