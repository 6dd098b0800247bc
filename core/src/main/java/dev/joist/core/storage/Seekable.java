package dev.joist.core.storage;

import java.io.IOException;

/** The stream of a file whose bytes can also be reached directly. One thread uses it. */
public interface Seekable {
  /** Some bytes of the file. Any thread may read them, until it closes this. */
  interface View extends AutoCloseable {
    void copy(int offset, byte[] into, int length);

    @Override
    void close();
  }

  /** Returns a view of a range, or throws {@link EOFException}. It outlasts the stream. */
  View view(long position, int length) throws IOException;

  /** Moves the stream. */
  void seek(long position);
}
