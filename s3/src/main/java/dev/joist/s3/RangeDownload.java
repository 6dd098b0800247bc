package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.storage.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Downloads one range of bytes of an S3 object into memory. All bytes must come from one version of
 * the object, which is identified by its size and ETag. If the connection breaks, the download
 * resumes after the last byte received.
 */
final class RangeDownload {
  private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d+)-\\d+/(\\d+)");

  private final S3Path path;
  private final long start;
  private final Buffer bytes = new Buffer();
  private long end;
  private @Nullable Version version;
  private boolean changed;
  private volatile boolean cancelled;

  /**
   * Prepares to download the bytes from {@code start} up to {@code end}. {@code version} is the
   * size and ETag that the object must have. If it is null, they are taken from the first response,
   * and the range is cut off at the object's end.
   */
  RangeDownload(S3Path path, @Nullable Version version, long start, long end) {
    this.path = path;
    this.version = version;
    this.start = start;
    this.end = end;
  }

  RangeDownload get() throws IOException {
    try {
      while (position() < end && !changed && !cancelled) {
        GetObjectRequest request =
            GetObjectRequest.builder()
                .bucket(path.bucket())
                .key(path.key())
                .range("bytes=" + position() + "-" + (end - 1))
                .ifMatch(
                    version == null || version.etag().isEmpty() ? null : '"' + version.etag() + '"')
                .build();
        path.store().call("read " + path, client -> client.getObject(request, this::receive));
      }
    } catch (StorageException e) {
      int status = S3Errors.status(e);
      if (status != S3Errors.PRECONDITION_FAILED && status != S3Errors.RANGE_NOT_SATISFIABLE) {
        throw e;
      }
      // Status 412 (Precondition Failed) or 416 (Range Not Satisfiable) means that the object has
      // changed, provided that an expected version is known. Without an expected version, the
      // status only means that the range starts past the end of the object.
      changed = version != null;
    }
    if (changed) {
      throw StorageException.changed(path.toString());
    }
    return this;
  }

  Buffer bytes() {
    return bytes;
  }

  /**
   * Returns the version of the object that was read. The result is empty if the constructor was
   * given no version and the range starts beyond the object's end.
   */
  Optional<Version> version() {
    return Optional.ofNullable(version);
  }

  void cancel() {
    cancelled = true;
  }

  private long position() {
    return start + bytes.size();
  }

  private GetObjectResponse receive(GetObjectResponse reply, AbortableInputStream body)
      throws StorageException {
    boolean whole = false;
    try {
      whole = isOfVersion(reply) && read(body) && reply.contentRange() != null;
      return reply;
    } finally {
      if (!whole) {
        // Abort the connection, because closing the body would first download the rest of it.
        body.abort();
      }
    }
  }

  /**
   * Returns whether the response is from the expected version of the object, and throws if the
   * response starts at the wrong offset. Both need checking, because an S3-compatible store may
   * ignore If-Match, or ignore Range and send the whole object.
   */
  private boolean isOfVersion(GetObjectResponse reply) throws StorageException {
    Matcher range = CONTENT_RANGE.matcher(String.valueOf(reply.contentRange()));
    boolean ranged = range.matches();
    if ((ranged ? Long.parseLong(range.group(1)) : 0) != position()
        || (!ranged && reply.contentLength() == null)) {
      throw new StorageException("the store did not send the range that was asked for");
    }
    Version sent =
        Version.of(ranged ? Long.parseLong(range.group(2)) : reply.contentLength(), reply.eTag());
    version = requireNonNullElse(version, sent);
    end = Math.min(end, sent.size());
    changed = !sent.equals(version);
    return !changed;
  }

  /**
   * Reads the response body into the buffer, and returns whether the range is now complete.
   *
   * <p>If the connection breaks after delivering some bytes, this method returns false and the
   * caller requests the rest. If it breaks before delivering any, this method throws so that the
   * SDK retries. The SDK limits its retries, so a download that makes no progress eventually fails.
   */
  private boolean read(InputStream body) {
    long before = position();
    try {
      while (position() < end && !cancelled) {
        if (!bytes.readFrom(body, end - position())) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      if (position() == before) {
        throw RetryableException.create("the body was cut", e);
      }
    }
    return position() == end;
  }
}
