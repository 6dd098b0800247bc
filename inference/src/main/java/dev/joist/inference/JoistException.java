package dev.joist.inference;

import dev.joist.core.storage.StorageException;
import java.io.IOException;

/**
 * Thrown when Joist cannot run: an option is wrong, an input is missing, or reading or writing
 * failed. The message is one line, fit to show a user. Invalid data does not cause this exception
 * unless the caller uses {@link Result#orThrow}. It is reported as {@link Finding}s instead.
 */
public sealed class JoistException extends RuntimeException permits FailedCheckException {
  private static final long serialVersionUID = 1L;

  /**
   * The message, with a placeholder for each option that it names. A {@link Caller} turns each
   * placeholder into a command-line flag or a builder method.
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
   * Returns the message, naming each option as the caller knows it: as a command-line flag or as a
   * builder method. {@link #getMessage} always names builder methods.
   */
  public String messageFor(Caller caller) {
    return caller.word(template);
  }

  /**
   * Returns the message with a placeholder for each option, which a {@link Caller} later turns into
   * a flag or a builder method. Use this form to build the message of another exception.
   */
  public String template() {
    return template;
  }

  /**
   * Returns the lines of a user's file that show where the error is, or an empty string. The lines
   * are safe to print.
   */
  public String excerpt() {
    return excerpt;
  }

  /**
   * Wraps an I/O failure in an exception with the message "cannot {@code action}: reason". If
   * {@code cause} already has a message written for the user, that message is used instead.
   *
   * @throws java.util.concurrent.CancellationException if the failure only means that the thread
   *     was interrupted
   */
  public static JoistException cannot(String action, IOException cause) {
    return new JoistException(StorageException.cannot(action, cause).template(), cause);
  }
}
