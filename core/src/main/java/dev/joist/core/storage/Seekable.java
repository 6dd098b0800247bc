package dev.joist.core.storage;

import java.io.IOException;

/** The stream of a file whose bytes can also be reached directly. */
public interface Seekable {
  /**
   * Fills the start of an array from a position of the file. Any thread may call this while the
   * stream is open.
   *
   * @throws EOFException if the file ends too soon
   */
  void readFully(long position, byte[] into, int length) throws IOException;

  /** Moves the stream. Only the thread that reads the stream may call this. */
  void seek(long position);
}
