package dev.joist.core.chunk;

import dev.joist.core.storage.StorageException;

/**
 * A deferred read of one {@link Chunk}'s bytes from its file. The read runs once, on the first
 * thread that needs it, which is usually the worker thread that parses the chunk.
 */
public final class DeferredChunkRead {
  private final TextStream text;
  private final long offset;
  private final byte[] buffer;
  private final int length;
  private volatile boolean done;

  DeferredChunkRead(TextStream text, long offset, byte[] buffer, int length) {
    this.text = text;
    this.offset = offset;
    this.buffer = buffer;
    this.length = length;
  }

  synchronized void run() throws StorageException {
    if (!done) {
      text.readAt(offset, buffer, length);
      buffer[length] = 0;
      done = true;
    }
  }

  boolean isDone() {
    return done;
  }
}
