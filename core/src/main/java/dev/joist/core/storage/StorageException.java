package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CancellationException;

/**
 * A failure to find, read or write a file. The message is one line, and is fit to show to a user.
 */
public final class StorageException extends IOException {
  private static final long serialVersionUID = 1L;

  private final String template;

  public StorageException(String message) {
    super(Option.forJava(message));
    template = message;
  }

  public StorageException(String message, Throwable cause) {
    super(Option.forJava(message), cause);
    template = message;
  }

  /**
   * Returns the message in a form that can still be rendered for either the command line or the
   * Java API. Each {@link Option} in it carries both its flag and its builder method, whereas
   * {@link #getMessage} names only the builder method. Use this form when embedding the message in
   * another message.
   */
  public String template() {
    return template;
  }

  /**
   * Returns an exception with the message "cannot {@code action}: reason". A cause that is already
   * a {@code StorageException} is returned unchanged.
   *
   * @throws CancellationException if the failure is only that the thread was interrupted
   */
  public static StorageException cannot(String action, IOException cause) {
    if (cause instanceof ClosedByInterruptException) {
      throw new CancellationException("interrupted");
    }
    return cause instanceof StorageException worded
        ? worded
        : new StorageException("cannot " + action + ": " + reason(cause), cause);
  }

  /** Returns the exception for a file that has changed since it was looked up. */
  public static StorageException changed(String name) {
    return new StorageException(
        name + " changed while it was being read; run again when it is complete");
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return reason == null ? cause.getClass().getSimpleName() : reason;
  }
}
