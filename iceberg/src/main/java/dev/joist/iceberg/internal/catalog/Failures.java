package dev.joist.iceberg.internal.catalog;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/**
 * Turns the exceptions of Iceberg and its catalogs into a {@link JoistException} with a one-line
 * message. A failure that may be temporary is marked by giving the new exception an {@link
 * IOException} as its cause. {@link #mayPass} tests for that mark.
 */
public final class Failures {
  /**
   * Glue answers too many requests with status 400, which otherwise means that a retry is useless.
   */
  private static final Pattern THROTTLED = Pattern.compile("ThrottlingException|Rate exceeded");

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
    message =
        secretFreeReason(chain)
            .map(reason -> "cannot use the catalog of " + address.table() + ": " + reason)
            .orElse(message);
    message = address.withoutSecrets(message).lines().findFirst().orElse("");

    boolean mayPass =
        chain.stream().noneMatch(CleanableFailure.class::isInstance)
            ? ofCatalog
                || cause instanceof IOException
                || cause instanceof NotFoundException
                || chain.stream().anyMatch(Failures::isOfAwsSdk)
            : chain.stream().anyMatch(ServiceUnavailableException.class::isInstance)
                || THROTTLED.matcher(message).find();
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

  /** Returns whether a catalog refused the session's token. A new session may get a good one. */
  public static boolean isOfSession(Exception failure) {
    return ExceptionUtils.indexOfType(failure, NotAuthorizedException.class) >= 0;
  }

  /**
   * Words the failures whose own messages may quote a reply or a credential process, and so hold
   * keys.
   */
  private static Optional<String> secretFreeReason(List<Throwable> chain) {
    if (chain.stream().anyMatch(Failures::isOfAwsSdk)) {
      return Optional.of(
          "found no usable AWS credentials or region to sign with; check the AWS_ variables, the profile and rest.signing-region");
    }
    // The catalog's replies are all that Iceberg parses with an ObjectReader.
    Throwable root = chain.get(chain.size() - 1);
    boolean isOfParsing =
        root instanceof IOException
            ? root.getClass().getName().contains(".jackson.")
                && chain.stream().anyMatch(RESTException.class::isInstance)
            : Stream.of(root.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".ObjectReader"));
    return isOfParsing
        ? Optional.of("its reply is not that of an Iceberg REST catalog")
        : Optional.empty();
  }

  /** The SDK may be missing from the class path, so its classes are known by name. */
  private static boolean isOfAwsSdk(Throwable failure) {
    return failure.getClass().getName().startsWith("software.amazon.awssdk.");
  }
}
