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

  /**
   * The message before its options are spelled as flags or builder methods for a {@link Caller}.
   */
  private final String template;

  /** The lines of a user's file that show where the error is, or an empty string. */
  private final String excerpt;

  /** Creates an exception with a one-line message. */
  public JoistException(String message) {
    this(message, "");
  }

  /**
   * Creates an exception with a one-line message, and an excerpt of a user's file that shows where
   * the error is.
   */
  public JoistException(String message, String excerpt) {
    super(Caller.JAVA.word(message));
    template = message;
    this.excerpt = excerpt;
  }

  /** Creates an exception with a one-line message and the underlying failure. */
  public JoistException(String message, Throwable cause) {
    super(Caller.JAVA.word(message), cause);
    template = message;
    excerpt = cause instanceof JoistException own ? own.excerpt : "";
  }

  /**
   * Returns the message with its options spelled for a caller. {@link #getMessage} spells them for
   * {@link Caller#JAVA}.
   */
  public String messageFor(Caller caller) {
    return caller.word(template);
  }

  /**
   * Returns the message before its options are spelled for a {@link Caller}. Use this form to build
   * the message of another exception.
   */
  public String template() {
    return template;
  }

  /**
   * Returns whole lines, safe to print, that point at the error in a user's file. Returns an empty
   * string if there are none.
   */
  public String excerpt() {
    return excerpt;
  }

  /**
   * Wraps an I/O failure in an exception with the message "cannot {@code action}: reason". A
   * failure that already has a message for the user keeps that message.
   *
   * @throws java.util.concurrent.CancellationException if the thread was only interrupted
   */
  public static JoistException cannot(String action, IOException cause) {
    return new JoistException(StorageException.cannot(action, cause).template(), cause);
  }
}
