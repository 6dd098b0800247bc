package dev.joist.core.chunk;

import dev.joist.core.storage.Seekable;

/** The copying of one chunk out of its file, which the first thread to need it does. */
public final class LateRead {
  private final Seekable.View view;
  private final byte[] buffer;
  private final int length;
  private volatile boolean done;

  LateRead(Seekable.View view, byte[] buffer, int length) {
    this.view = view;
    this.buffer = buffer;
    this.length = length;
  }

  synchronized void run() {
    if (!done) {
      // A view that is closed must never be read again, even if the copy fails.
      try (view) {
        view.copy(0, buffer, length);
        buffer[length] = 0;
      } finally {
        done = true;
      }
    }
  }

  boolean isDone() {
    return done;
  }
}
