package dev.joist.core.codec;

import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.concurrent.CancellationException;

/**
 * Thrown when bytes were read but cannot be decoded, as in a corrupt gzip file. Joist reports this
 * as an error in the input data, like malformed JSON, and not as an I/O failure.
 */
public final class DamagedException extends IOException {
  private static final long serialVersionUID = 1L;

  public DamagedException(String cause) {
    super(cause);
  }

  /**
   * Converts an exception from a decoder into a {@code DamagedException}. Unchecked exceptions are
   * converted too, because decoders also throw them on corrupt input.
   *
   * <p>Failures that are already classified are not converted. If the cause chain contains a {@code
   * StorageException}, a {@link DecoderMemoryException} or a {@code DamagedException}, this method
   * returns that exception. Rethrows a {@code CancellationException}.
   *
   * @param what what was being decoded, such as "gzip data"
   */
  public static IOException in(String what, Exception failure) {
    if (failure instanceof CancellationException cancelled) {
      throw cancelled;
    }
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StorageException
          || cause instanceof DamagedException
          || cause instanceof DecoderMemoryException) {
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
