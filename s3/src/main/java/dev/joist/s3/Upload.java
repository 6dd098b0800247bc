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
 * Makes one object, which appears whole when it is published: by one request, or from parts. One
 * thread writes it, and any may abort it, as the JVM's shutdown does.
 */
final class Upload {
  /** S3's limit. */
  static final int MOST_PARTS = 10_000;

  /** The key, in an object's metadata, of what tells this upload from any other. */
  private static final String MARK = "joist-upload";

  private final S3Path path;
  private final @Nullable String ifNoneMatch;
  private final Map<String, String> metadata = Map.of(MARK, UUID.randomUUID().toString());
  private final Transfers transfers = new Transfers();
  private final List<Future<CompletedPart>> parts = new ArrayList<>();
  private final ShutdownHook hook;
  private @Nullable Body whole;
  private @Nullable String id;
  private @Nullable Future<?> publishing;
  private volatile boolean lastIsSent;
  private volatile boolean published;

  Upload(S3Path path, boolean overwrite) {
    this.path = path;
    ifNoneMatch = overwrite ? null : "*";
    hook = new ShutdownHook(this::stop);
  }

  /** Starts to send a part. Each but the last must have the size of the first. */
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
            (body, md5) -> {
              String etag =
                  call(client -> client.uploadPart(request.contentMD5(md5).build(), body)).eTag();
              return CompletedPart.builder().partNumber(number).eTag(etag).build();
            }));
  }

  /** Takes the last part, which may be the only one. */
  void end(Body last) throws IOException {
    if (parts.isEmpty()) {
      whole = last;
    } else {
      add(last);
    }
  }

  /** Waits until the parts are stored, and returns them. */
  List<CompletedPart> awaitParts() throws IOException {
    List<CompletedPart> stored = new ArrayList<>();
    for (Future<CompletedPart> part : parts) {
      stored.add(Workers.await(part));
    }
    return stored;
  }

  /** Begins to publish, if that needs no waiting for parts. */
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

  /** Leaves nothing of an upload that is not published. */
  void abort() {
    stop();
    hook.close();
  }

  /** Aborts it, and returns whether the object is then known never to be this upload's. */
  boolean tryAbort() {
    abort();
    try {
      return !published && transfers.haveEnded() && !(lastIsSent && isStored());
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Aborts it, and deletes the object if that is this upload's. */
  void undo() throws IOException {
    abort();
    if (published || (lastIsSent && isStored())) {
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
        (body, md5) ->
            sendLast(client -> client.putObject(request.contentMD5(md5).build(), body).eTag()));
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
        () -> sendLast(client -> client.completeMultipartUpload(request).eTag()));
  }

  /**
   * Sends a request that gives the object's ETag. If its reply is lost, the retry finds the object
   * there or the upload gone, and fails. And S3 sends its status before it has joined the parts. So
   * without an ETag, the object is asked whose it is.
   */
  private boolean sendLast(Function<S3Client, @Nullable String> request) throws IOException {
    lastIsSent = true;
    try {
      if (call(request) == null) {
        throw new StorageException("cannot write " + path + ": the store did not confirm it");
      }
    } catch (StorageException e) {
      if (!isStoredDespite(e)) {
        throw Refusals.status(e) == Refusals.PRECONDITION_FAILED ? Output.exists(path) : e;
      }
    }
    published = true;
    return true;
  }

  private boolean isStoredDespite(StorageException failure) throws StorageException {
    try {
      return isStored();
    } catch (IOException unknown) {
      throw Refusals.isOfRequest(failure)
          ? failure
          : new StorageException(
              failure.getMessage() + "; it may have been written, and is then whole", failure);
    }
  }

  private boolean isStored() throws IOException {
    HeadObjectRequest request =
        HeadObjectRequest.builder()
            .bucket(path.bucket())
            .key(path.key())
            .overrideConfiguration(Store.BRIEFLY)
            .build();
    try {
      // Stores differ in the case of the keys.
      return path.store()
          .cleanUp("reach " + path, client -> client.headObject(request))
          .metadata()
          .containsValue(metadata.get(MARK));
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  /** An abort waits for this, and an interrupt does not end it, so that the id is never lost. */
  private synchronized String begin() throws IOException {
    checkIsGoingOn();
    if (id == null) {
      id =
          path.store()
              .cleanUp(
                  "write " + path,
                  client ->
                      client.createMultipartUpload(
                          request ->
                              request.bucket(path.bucket()).key(path.key()).metadata(metadata)))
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
              .overrideConfiguration(Store.BRIEFLY)
              .build();
      try {
        path.store().cleanUp("abort " + path, client -> client.abortMultipartUpload(request));
      } catch (IOException e) {
        // No reader sees the parts, and this must not mask the outcome of the run.
      }
    }
  }

  private <T extends @Nullable Object> T call(Function<S3Client, T> request) throws IOException {
    checkIsGoingOn();
    try {
      return path.store().call("write " + path, request);
    } catch (StorageException e) {
      checkIsGoingOn();
      throw e;
    }
  }

  private void checkIsGoingOn() throws StorageException {
    if (transfers.isStopped()) {
      throw new StorageException("cannot write " + path + ": the run was stopped");
    }
  }
}
