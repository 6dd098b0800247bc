package dev.joist.s3;

import dev.joist.core.storage.Output;
import dev.joist.core.storage.ShutdownHook;
import dev.joist.core.storage.StorageException;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/**
 * Writes one S3 object, by a single PUT or by a multipart upload. The object is invisible until it
 * is published, and then appears atomically. Publishing means sending the PUT or completing the
 * multipart upload.
 *
 * <p>One thread writes the upload, but any thread may abort it, as happens when the JVM shuts down.
 */
final class Upload {
  /** The most parts that S3 allows in a multipart upload. */
  static final int MOST_PARTS = 10_000;

  /**
   * The user metadata key that tags an object with a random ID, unique to this {@code Upload}.
   * After a request with an unknown outcome, the tag shows whether this upload created the stored
   * object. The ID is unrelated to S3's multipart upload ID.
   */
  private static final String UPLOAD_ID_KEY = "joist-upload";

  private final S3Path path;
  private final @Nullable String ifNoneMatch;
  private final Map<String, String> metadata = Map.of(UPLOAD_ID_KEY, UUID.randomUUID().toString());
  private final Transfers transfers = new Transfers();
  private final List<Future<CompletedPart>> parts = new ArrayList<>();
  private final ShutdownHook hook;
  private @Nullable Body whole;
  private @Nullable String id;
  private @Nullable Future<?> publishing;
  private volatile boolean finalRequestSent;
  private volatile boolean published;

  Upload(S3Path path, boolean overwrite) {
    this.path = path;
    ifNoneMatch = overwrite ? null : "*";
    hook = new ShutdownHook(this::stop);
  }

  /**
   * Starts to send a part of a multipart upload. Every part except the last must have the same
   * size.
   */
  void add(Body part) throws IOException {
    transfers.checkNoneFailed();
    int number = parts.size() + 1;
    if (number > MOST_PARTS) {
      throw new StorageException(
          "cannot write "
              + path
              + ": an object takes "
              + Words.number(MOST_PARTS)
              + " parts; divide the output with "
              + Option.PARTITION_BY);
    }
    UploadPartRequest.Builder request =
        UploadPartRequest.builder()
            .bucket(path.bucket())
            .key(path.key())
            .uploadId(begin())
            .partNumber(number);
    parts.add(
        transfers.start(
            part,
            path,
            (body, checksum) -> {
              String etag =
                  call(client ->
                          client.uploadPart(
                              request
                                  .contentMD5(checksum.md5())
                                  .checksumCRC32(checksum.crc32())
                                  .build(),
                              body))
                      .eTag();
              return CompletedPart.builder()
                  .partNumber(number)
                  .eTag(etag)
                  .checksumCRC32(checksum.crc32())
                  .build();
            }));
  }

  /** Adds the last part. If it is the only part, it is kept and later sent by a single PUT. */
  void end(Body last) throws IOException {
    if (parts.isEmpty()) {
      whole = last;
    } else {
      add(last);
    }
  }

  /**
   * Waits until S3 has stored every part that was added, and returns each part's number and ETag.
   */
  List<CompletedPart> awaitParts() throws IOException {
    List<CompletedPart> stored = new ArrayList<>();
    for (Future<CompletedPart> part : parts) {
      stored.add(Workers.await(part));
    }
    return stored;
  }

  /**
   * Starts to send the whole object by a single PUT in the background, if the object has only one
   * part. For a multipart upload this method does nothing.
   */
  void publishSoon() {
    if (whole != null) {
      publishing = put(whole);
      whole = null;
    }
  }

  void publish() throws IOException {
    publishSoon();
    publishing = publishing != null ? publishing : complete(awaitParts());
    Workers.await(publishing);
    hook.close();
  }

  /** Stops the upload and discards its parts. An object that is already published stays. */
  void abort() {
    stop();
    hook.close();
  }

  /**
   * Aborts the upload. Returns true only if this upload certainly has not created the object and
   * never will.
   */
  boolean tryAbort() {
    abort();
    try {
      return !published && transfers.haveEnded() && !(finalRequestSent && isStored());
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Aborts the upload, and deletes the object if this upload created it. */
  void undo() throws IOException {
    abort();
    if (published || (finalRequestSent && isStored())) {
      path.delete();
    }
  }

  private Future<?> put(Body bytes) {
    PutObjectRequest.Builder request =
        PutObjectRequest.builder()
            .bucket(path.bucket())
            .key(path.key())
            .metadata(metadata)
            .ifNoneMatch(ifNoneMatch);
    return transfers.start(
        bytes,
        path,
        (body, checksum) ->
            sendFinalRequest(
                client ->
                    client
                        .putObject(
                            request
                                .contentMD5(checksum.md5())
                                .checksumCRC32(checksum.crc32())
                                .build(),
                            body)
                        .eTag()));
  }

  private Future<?> complete(List<CompletedPart> stored) throws IOException {
    CompleteMultipartUploadRequest request =
        CompleteMultipartUploadRequest.builder()
            .bucket(path.bucket())
            .key(path.key())
            .uploadId(begin())
            .multipartUpload(upload -> upload.parts(stored))
            .ifNoneMatch(ifNoneMatch)
            .build();
    return transfers.start(
        () -> sendFinalRequest(client -> client.completeMultipartUpload(request).eTag()));
  }

  /**
   * Sends the request that creates the object, PutObject or CompleteMultipartUpload. S3 can answer
   * with status 200 and still fail to assemble the parts, so the request counts as successful only
   * if the response has an ETag.
   *
   * <p>A failed request may still have created the object. If the response to a successful request
   * is lost, the SDK retries. The retry then fails, because the object already exists or the
   * multipart upload is gone. So when no ETag arrives, this method checks whether the object is
   * stored and has this upload's random ID in its metadata.
   */
  private boolean sendFinalRequest(Function<S3Client, @Nullable String> request)
      throws IOException {
    finalRequestSent = true;
    try {
      if (call(request) == null) {
        throw new StorageException("cannot write " + path + ": the store did not confirm it");
      }
    } catch (StorageException e) {
      if (ifNoneMatch != null && S3Errors.status(e) == S3Errors.NOT_IMPLEMENTED) {
        throw new StorageException(
            e.template()
                + ", such as conditional writes; "
                + Option.OVERWRITE
                + " writes without a condition",
            e);
      }
      if (!isStoredDespite(e)) {
        throw S3Errors.status(e) == S3Errors.PRECONDITION_FAILED ? Output.exists(path) : e;
      }
    }
    published = true;
    return true;
  }

  private boolean isStoredDespite(StorageException failure) throws StorageException {
    try {
      return isStored();
    } catch (IOException unknown) {
      throw S3Errors.isOfRequest(failure)
          ? failure
          : new StorageException(
              failure.template() + "; it may have been written, and is then whole", failure);
    }
  }

  private boolean isStored() throws IOException {
    HeadObjectRequest request =
        HeadObjectRequest.builder()
            .bucket(path.bucket())
            .key(path.key())
            .overrideConfiguration(S3Requests.BRIEFLY)
            .build();
    try {
      // Look for this upload's random ID among all metadata values, not by its key, because stores
      // differ in how they capitalize metadata keys.
      return path.store()
          .cleanUp("reach " + path, client -> client.headObject(request))
          .metadata()
          .containsValue(metadata.get(UPLOAD_ID_KEY));
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  /**
   * Returns S3's ID for the multipart upload, and creates the multipart upload on the first call.
   *
   * <p>A multipart upload cannot be aborted without its ID, so this method takes care to receive
   * the ID. It is synchronized, which makes an abort on another thread wait for the ID. It also
   * clears a pending interrupt for the duration of the request.
   */
  private synchronized String begin() throws IOException {
    checkNotStopped();
    if (id == null) {
      id =
          path.store()
              .cleanUp(
                  "write " + path,
                  client ->
                      client.createMultipartUpload(
                          request ->
                              request
                                  .bucket(path.bucket())
                                  .key(path.key())
                                  .metadata(metadata)
                                  .checksumAlgorithm(BodyChecksum.algorithmFor(path))))
              .uploadId();
    }
    return id;
  }

  private synchronized void stop() {
    if (transfers.isStopped()) {
      return;
    }
    transfers.stop();
    if (id != null && !published) {
      AbortMultipartUploadRequest request =
          AbortMultipartUploadRequest.builder()
              .bucket(path.bucket())
              .key(path.key())
              .uploadId(id)
              .overrideConfiguration(S3Requests.BRIEFLY)
              .build();
      try {
        path.store().cleanUp("abort " + path, client -> client.abortMultipartUpload(request));
      } catch (IOException e) {
        // Ignored: readers cannot see the leftover parts, and a failed cleanup must not mask the
        // outcome of the run.
      }
    }
  }

  private <T extends @Nullable Object> T call(Function<S3Client, T> request) throws IOException {
    checkNotStopped();
    try {
      return path.store().call("write " + path, request);
    } catch (StorageException e) {
      checkNotStopped();
      throw e;
    }
  }

  private void checkNotStopped() throws StorageException {
    if (transfers.isStopped()) {
      throw new StorageException("cannot write " + path + ": the run was stopped");
    }
  }
}
