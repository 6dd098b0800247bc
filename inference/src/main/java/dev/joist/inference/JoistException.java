package dev.joist.inference;

import dev.joist.core.storage.StorageException;
import java.io.IOException;

/**
 * Joist could not run: an option is wrong, an input is missing, or reading or writing failed. The
 * message is one line, fit to show a user. Faults in the data are {@link Finding}s, which only
 * {@link Result#orThrow} throws.
 */
public sealed class JoistException extends RuntimeException permits FailedCheckException {
  private static final long serialVersionUID = 1L;

  /** The message with each option named for every {@link Caller}. */
  private final String template;

  /** The lines that show where the cause lies. */
  private final String excerpt;

  /** Creates an exception with a one-line cause. */
  public JoistException(String message) {
    this(message, "");
  }

  /** Creates an exception with a one-line cause, and some lines that show where it lies. */
  public JoistException(String message, String excerpt) {
    super(Caller.JAVA.word(message));
    template = message;
    this.excerpt = excerpt;
  }

  /** Creates an exception with a one-line cause and the failure behind it. */
  public JoistException(String message, Throwable cause) {
    super(Caller.JAVA.word(message), cause);
    template = message;
    excerpt = cause instanceof JoistException own ? own.excerpt : "";
  }

  /** Returns the message for a caller. {@link #getMessage} is the one for {@link Caller#JAVA}. */
  public String messageFor(Caller caller) {
    return caller.word(template);
  }

  /**
   * Returns the message in a form that serves every caller, to build the message of another
   * exception from.
   */
  public String template() {
    return template;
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
    return new JoistException(StorageException.cannot(action, cause).template(), cause);
  }
}
