package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Output} that writes a single file's bytes to a stream that the caller supplied. It
 * never closes that stream.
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

  /**
   * Returns an output that writes its bytes to the stream at once, without waiting for the commit.
   */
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
