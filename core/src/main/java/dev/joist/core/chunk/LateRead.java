package dev.joist.core.chunk;

import dev.joist.core.storage.StorageException;

/** The copying of one chunk out of its file, which the first thread to need it does. */
public final class LateRead {
  private final TextStream text;
  private final long offset;
  private final byte[] buffer;
  private final int length;
  private volatile boolean done;

  LateRead(TextStream text, long offset, byte[] buffer, int length) {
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
