package dev.joist.core.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/** A stream whose first bytes have been looked at, and will still be read. */
public final class PeekedStream extends PushbackInputStream {
  private final byte[] head;

  public PeekedStream(InputStream in, int length) throws IOException {
    super(in, length);
    head = in.readNBytes(length);
    unread(head);
  }

  /** Returns the first bytes. There are fewer than were asked for if the stream is shorter. */
  public byte[] head() {
    return head;
  }
}
