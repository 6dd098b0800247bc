package dev.joist.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * One file of an {@link Output}. Its bytes either go to its {@link #stream}, or are gathered in a
 * {@link #draft}, which can be read back.
 */
public interface OutputFile extends Closeable {
  /** Returns the stream to the file, which the caller leaves open. */
  OutputStream stream() throws IOException;

  /** Says that no more goes to its stream, so that storing the rest can begin. */
  default void seal() throws IOException {}

  /** Ends the file with what went to its stream. */
  void finish() throws IOException;

  /** Returns a new draft, which the caller closes once the output is committed or given up. */
  default ScratchFile draft() throws IOException {
    return ScratchFile.temporary();
  }

  /** Ends the file with the bytes of one of its drafts. */
  default void finish(ScratchFile draft) throws IOException {
    draft.copyTo(stream(), 0, draft.size());
    finish();
  }

  /** Returns the file that is a stream, which it closes. */
  static OutputFile of(OutputStream stream) {
    return new OutputFile() {
      @Override
      public OutputStream stream() {
        return stream;
      }

      @Override
      public void finish() throws IOException {
        stream.close();
      }

      @Override
      public void close() throws IOException {
        stream.close();
      }
    };
  }
}
