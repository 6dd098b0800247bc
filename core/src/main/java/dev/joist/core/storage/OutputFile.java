package dev.joist.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * One file of an {@link Output}. There are two ways to write it: write to {@link #stream} and call
 * {@link #finish()}, or write to a {@link #draft} (a scratch file that can be read back) and pass
 * the draft to {@link #finish(ScratchFile)}.
 */
public interface OutputFile extends Closeable {
  /** Returns the stream that writes the file. The caller must not close the stream. */
  OutputStream stream() throws IOException;

  /**
   * Signals that nothing more will be written to the stream, so that the remaining bytes can start
   * to be synced or uploaded. Calling it before {@link #finish()} is optional.
   */
  default void seal() throws IOException {}

  /** Completes the file with the bytes that were written to {@link #stream}. */
  void finish() throws IOException;

  /**
   * Returns a new draft: a scratch file that can become this file's contents. The caller closes the
   * draft once the output is committed or abandoned.
   */
  default ScratchFile draft() throws IOException {
    return ScratchFile.temporary();
  }

  /** Completes the file with the bytes of a draft that {@link #draft} returned. */
  default void finish(ScratchFile draft) throws IOException {
    draft.copyTo(stream(), 0, draft.size());
    finish();
  }

  /** Wraps a stream as an output file. Finishing or closing the file closes the stream. */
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
