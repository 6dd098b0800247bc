package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/**
 * Turns the AWS SDK's exceptions into messages for users. Error text from a store, a credential
 * process or the SDK can contain a secret, so that text is never passed on, not even as an
 * exception's cause.
 */
final class S3Errors {
  static final int PRECONDITION_FAILED = 412;
  static final int RANGE_NOT_SATISFIABLE = 416;
  static final int NOT_IMPLEMENTED = 501;

  private static final int BAD_REQUEST = 400;
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;

  private static final Map<String, String> REASONS =
      Map.of(
          "NoSuchBucket", "the bucket does not exist",
          "AccessDenied", "access denied",
          "InvalidAccessKeyId", "the store does not know the access key",
          "SignatureDoesNotMatch", "the secret key does not fit the access key",
          "ExpiredToken", "the credentials have expired",
          "RequestTimeTooSkewed", "this machine's clock is wrong",
          "InvalidObjectState", "the object is archived; restore it first",
          "NotImplemented", "the store lacks a feature that the request needs");

  /**
   * Matches the end of the SDK's message about a failed STS or SSO request, and captures the
   * service and the HTTP status.
   */
  private static final Pattern SERVICE =
      Pattern.compile("\\(Service: (Sts|Sso|SsoOidc|Signin), Status Code: (\\d{3})");

  /** Thrown when no usable AWS credentials can be obtained. Its message is safe to show. */
  static final class NoCredentials extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoCredentials(String reason) {
      super(reason);
    }

    NoCredentials(RuntimeException failure) {
      this(reason(String.valueOf(failure.getMessage())));
    }

    private static String reason(String message) {
      Matcher service = SERVICE.matcher(message);
      return service.find()
          ? service.group(1).toUpperCase(Locale.ROOT)
              + " gave no AWS credentials, with status "
              + service.group(2)
              + "; check the role and its token, or run aws sso login"
          : "found no usable AWS credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or check AWS_PROFILE, and for SSO run aws sso login";
    }
  }

  /**
   * A safe stand-in for an SDK exception, used as the cause of the exception that Joist throws. It
   * keeps the SDK exception's class name, HTTP status and stack trace, and drops the message, which
   * could contain a secret.
   */
  private static final class Trace extends Exception {
    private static final long serialVersionUID = 1L;

    private final int status;

    Trace(RuntimeException failure) {
      super(failure.getClass().getName());
      status = failure instanceof AwsServiceException answer ? answer.statusCode() : 0;
      setStackTrace(failure.getStackTrace());
    }
  }

  private S3Errors() {}

  /**
   * Converts an SDK exception to an exception with a message for users. A missing object gives a
   * {@link NoSuchFileException}, and any other failure a {@link StorageException} that says "cannot
   * {@code action}: reason".
   */
  static IOException worded(String action, RuntimeException failure) {
    Trace trace = new Trace(failure);
    return trace.status == NOT_FOUND && failure instanceof NoSuchKeyException
        ? new NoSuchFileException(action)
        : new StorageException("cannot " + action + ": " + reason(failure), trace);
  }

  /**
   * Returns the HTTP status behind an exception from {@link #worded}, or 0 if the store did not
   * answer.
   */
  static int status(IOException worded) {
    return worded.getCause() instanceof Trace trace ? trace.status : 0;
  }

  /** Returns whether the store rejected the request as invalid (400) or forbidden (403). */
  static boolean isOfRequest(IOException worded) {
    return status(worded) == BAD_REQUEST || status(worded) == FORBIDDEN;
  }

  /**
   * Returns the store's error code, such as {@code AccessDenied}. Returns an empty string if there
   * is no code, or if the code is not a plain word and so might hold a secret.
   */
  static String code(Throwable failure) {
    String code =
        failure instanceof AwsServiceException answer && answer.awsErrorDetails() != null
            ? requireNonNullElse(answer.awsErrorDetails().errorCode(), "")
            : "";
    return code.matches("[A-Za-z]{1,50}") ? code : "";
  }

  private static String reason(RuntimeException failure) {
    if (failure instanceof AwsServiceException answer) {
      return REASONS.getOrDefault(
          code(answer), ("the store answered " + answer.statusCode() + " " + code(answer)).strip());
    }
    for (Throwable link : ExceptionUtils.getThrowableList(failure)) {
      if (link instanceof NoCredentials
          || link instanceof StorageException
          || link instanceof SocketException
          || link instanceof SocketTimeoutException
          || link instanceof SSLException) {
        return String.valueOf(link.getMessage());
      } else if (link instanceof UnknownHostException) {
        return "the store's host is not found; check AWS_REGION and AWS_ENDPOINT_URL";
      } else if (link instanceof IOException) {
        return "the connection to the store broke";
      } else if (link instanceof XMLStreamException) {
        return "the store's reply is cut, or is not S3's";
      }
    }
    return "the AWS SDK failed with "
        + ExceptionUtils.getRootCause(failure).getClass().getSimpleName()
        + "; check the AWS_ variables and the profile";
  }
}
