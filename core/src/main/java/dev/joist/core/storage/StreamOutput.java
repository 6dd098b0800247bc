package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An output of one file that is written to a stream that the caller supplied. The stream is not
 * closed.
 */
public final class StreamOutput implements Output {
  private final OutputStream target;
  private final boolean held;
  private @Nullable ScratchFile bytes;

  private StreamOutput(OutputStream target, boolean held) {
    this.target = target;
    this.held = held;
  }

  /**
   * Returns an output that collects its bytes in a scratch file, and writes them to the stream only
   * on commit.
   */
  public static StreamOutput held(OutputStream target) {
    return new StreamOutput(target, true);
  }

  /** Returns an output that passes its bytes on as they come. */
  public static StreamOutput direct(OutputStream target) {
    return new StreamOutput(target, false);
  }

  @Override
  public OutputFile file() {
    return new OutputFile() {
      @Override
      public OutputStream stream() throws IOException {
        if (held && bytes == null) {
          bytes = scratch();
        }
        return bytes == null ? target : bytes;
      }

      @Override
      public void finish() {}

      @Override
      public void finish(ScratchFile draft) {
        bytes = draft;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public OutputFile file(String relative) throws IOException {
    throw isOneFile();
  }

  @Override
  public void makeDirectory() throws IOException {
    throw isOneFile();
  }

  @Override
  public void commit() throws IOException {
    if (bytes != null) {
      bytes.copyTo(target, 0, bytes.size());
    }
    target.flush();
  }

  @Override
  public void close() throws IOException {
    if (bytes != null) {
      bytes.close();
    }
  }

  private static StorageException isOneFile() {
    return new StorageException(
        "a stream takes one file, and " + Option.PARTITION_BY + " makes a directory");
  }
}
