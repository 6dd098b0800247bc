package dev.joist.core.storage;

import java.io.IOException;

/**
 * Random access to a file. An input stream implements this interface if it can also read its file
 * at any position.
 */
public interface Seekable {
  /**
   * Reads {@code length} bytes from a position in the file into the start of the array, without
   * moving the stream. Any thread may call this while the stream is open.
   *
   * @throws EOFException if the file ends too soon
   */
  void readFully(long position, byte[] into, int length) throws IOException;

  /**
   * Sets the position in the file from which the stream reads next. Only the thread that reads the
   * stream may call this.
   */
  void seek(long position);
}
