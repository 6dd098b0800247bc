package dev.joist.iceberg.internal.catalog;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/**
 * Turns the exceptions of Iceberg and its catalogs into a {@link JoistException} with a one-line
 * message. A failure that may be temporary is marked by giving the new exception an {@link
 * IOException} as its cause. {@link #mayPass} tests for that mark.
 */
public final class Failures {
  private Failures() {}

  /** Words a failure. {@code verb} says what was being done to the table, such as "load". */
  public static JoistException worded(Exception failure, String verb, Address address) {
    if (failure instanceof JoistException own) {
      return own;
    }
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    if (Thread.currentThread().isInterrupted()
        || chain.stream().anyMatch(CancellationException.class::isInstance)) {
      throw new CancellationException("interrupted");
    }
    Throwable cause =
        chain.stream()
            .filter(link -> link instanceof StorageException || link instanceof SQLException)
            .findFirst()
            .orElse(chain.get(chain.size() - 1));
    boolean ofCatalog =
        chain.stream()
            .anyMatch(link -> link instanceof SQLException || link instanceof RESTException);
    String action =
        (ofCatalog ? "use the catalog of " : verb + " ")
            + address.table()
            + (cause instanceof FileSystemException named && named.getFile() != null
                ? ", at " + named.getFile()
                : "");
    String message =
        cause instanceof IOException io
            ? StorageException.cannot(action, io).template()
            : "cannot " + action + ": " + Objects.toString(cause.getMessage(), cause.toString());
    message = address.withoutSecrets(message).lines().findFirst().orElse("");

    boolean mayPass =
        chain.stream().noneMatch(CleanableFailure.class::isInstance)
            ? ofCatalog || cause instanceof IOException || cause instanceof NotFoundException
            : chain.stream().anyMatch(ServiceUnavailableException.class::isInstance);
    // The original causes are dropped, since a stack trace would show their messages, which may
    // contain secrets.
    Exception traced =
        mayPass
            ? new StorageException(message)
            : new IllegalStateException(cause.getClass().getName());
    traced.setStackTrace(cause.getStackTrace());
    return new JoistException(message, traced);
  }

  /** Returns whether a failure may be temporary, such as an unreachable storage or catalog. */
  public static boolean mayPass(JoistException failure) {
    return failure.getCause() instanceof IOException;
  }
}
