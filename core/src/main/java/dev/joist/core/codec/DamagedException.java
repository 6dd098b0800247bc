package dev.joist.core.codec;

import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.concurrent.CancellationException;

/** Bytes were read, but do not decode. That is a fault of the data, and no failure to run. */
public final class DamagedException extends IOException {
  private static final long serialVersionUID = 1L;

  public DamagedException(String cause) {
    super(cause);
  }

  /**
   * Returns what a decoder threw as damage, unless a failure to read or other damage lies behind
   * it. Decoders also throw unchecked exceptions at bytes that make no sense.
   */
  public static IOException in(String what, Exception failure) {
    if (failure instanceof CancellationException cancelled) {
      throw cancelled;
    }
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StorageException
          || cause instanceof DamagedException
          || cause instanceof TooLittleMemory) {
        return (IOException) cause;
      }
      root = cause;
    }
    String detail =
        root instanceof RuntimeException
            ? "it does not decode"
            : root.getMessage() == null ? "it ends too early" : root.getMessage();
    return new DamagedException("the " + what + " is damaged: " + detail);
  }
}
