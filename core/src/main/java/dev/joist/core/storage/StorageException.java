package dev.joist.core.storage;

import dev.joist.core.text.Option;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CancellationException;

/**
 * A failure to find, read or write a file, whose message is one line that is fit to show a user.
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
   * Returns the message with both names of each {@link Option} in it, to build a longer message
   * from.
   */
  public String template() {
    return template;
  }

  /**
   * Words a failure as "cannot {@code action}: reason", unless it is worded already.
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

  /** Words the refusal of a file that is not what it was when it was looked up. */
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
