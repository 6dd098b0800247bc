package dev.joist.inference;

import dev.joist.core.storage.StorageException;
import java.io.IOException;

/**
 * Joist could not run: an option is wrong, an input is missing, or reading or writing failed. The
 * message is one line, fit to show a user. Faults in the data are never thrown; they are {@link
 * Finding}s.
 */
public final class JoistException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String excerpt;

  /** Creates an exception with a one-line cause. */
  public JoistException(String message) {
    this(message, "");
  }

  /** Creates an exception with a one-line cause, and some lines that show where it lies. */
  public JoistException(String message, String excerpt) {
    super(message);
    this.excerpt = excerpt;
  }

  /** Creates an exception with a one-line cause and the failure behind it. */
  public JoistException(String message, Throwable cause) {
    super(message, cause);
    excerpt = cause instanceof JoistException own ? own.excerpt : "";
  }

  /** Returns whole lines, safe to show, that point at the fault in a user's file; or nothing. */
  public String excerpt() {
    return excerpt;
  }

  /**
   * Words an I/O failure as "cannot {@code action}: reason", unless it names its cause already.
   *
   * @throws java.util.concurrent.CancellationException if the thread was only interrupted
   */
  public static JoistException cannot(String action, IOException cause) {
    return new JoistException(
        String.valueOf(StorageException.cannot(action, cause).getMessage()), cause);
  }
}
