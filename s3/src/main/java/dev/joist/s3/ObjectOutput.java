package dev.joist.s3;

import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.ShutdownHook;
import dev.joist.core.storage.StorageException;
import dev.joist.core.text.Option;
import dev.joist.core.work.Interrupts;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An output in S3: either one object, or a directory of objects under a prefix.
 *
 * <p>A single object appears on commit. The objects of a directory appear one by one as they are
 * finished, and the commit adds a {@code _SUCCESS} marker to show that the directory is complete.
 * Closing the output without a commit deletes the directory's objects again.
 */
final class ObjectOutput implements Output {
  private static final String SUCCESS = "_SUCCESS";
  private static final int DELETERS = 16;

  private final S3Path path;
  private final boolean overwrite;
  private final List<Upload> uploads = new ArrayList<>();
  private final ShutdownHook hook;
  private @Nullable Upload object;
  private @Nullable Upload marker;
  private boolean closed;

  ObjectOutput(S3Path path, boolean overwrite) {
    this.path = path;
    this.overwrite = overwrite;
    hook = new ShutdownHook(this::remove);
  }

  @Override
  public synchronized OutputFile file() throws IOException {
    checkIsOpen();
    object = new Upload(path, overwrite);
    return ObjectFile.hidden(object);
  }

  @Override
  public synchronized OutputFile file(String relative) throws IOException {
    checkIsOpen();
    Upload upload = new Upload(path.resolve(relative), overwrite);
    uploads.add(upload);
    return ObjectFile.visibleOnFinish(upload);
  }

  @Override
  public void makeDirectory() throws IOException {

    if (path.stat().filter(PathInfo::isFile).isPresent()) {
      throw notEmpty();
    }
    path.list(
        "",
        /* deep= */ true,
        (name, entry) -> {
          if (entry.isFile()) {
            throw notEmpty();
          }
        });
  }

  @Override
  public void commit() throws IOException {
    if (object != null) {
      object.publish();
      return;
    }
    ObjectFile.visibleOnFinish(startMarker()).finish();
  }

  @Override
  public void close() {
    remove();
    hook.close();
  }

  private synchronized void remove() {
    if (!closed) {
      closed = true;
      if (object != null) {
        object.abort();
      } else if (marker == null || marker.tryAbort()) {
        // Delete the uploaded objects only if the _SUCCESS marker was certainly not written. S3 may
        // have stored the marker even though the response was lost, and the marker must never exist
        // without the objects.
        Interrupts.runDespite(this::undo);
      }
    }
  }

  private void undo() {
    try (Workers deleters = new Workers(DELETERS)) {
      TaskQueue<Upload> tasks = new TaskQueue<>(deleters);
      for (Upload upload : uploads) {
        tasks.add(
            () -> {
              upload.undo();
              return upload;
            });
      }
      tasks.drain(undone -> {});
    } catch (IOException e) {
      // Ignored: the leftover objects have no _SUCCESS marker, and a failed cleanup must not mask
      // the outcome of the run.
    }
  }

  private synchronized Upload startMarker() throws StorageException {
    checkIsOpen();
    marker = new Upload(path.resolve(SUCCESS), overwrite);
    return marker;
  }

  private void checkIsOpen() throws StorageException {
    if (closed) {
      throw new StorageException("cannot write " + path + ": the run was stopped");
    }
  }

  private StorageException notEmpty() {
    if (overwrite) {
      return new StorageException(
          "a store cannot replace the partitions of "
              + path
              + " in one step, so "
              + Option.OVERWRITE
              + " is refused; choose an empty prefix, or keep a table with "
              + Option.either("joist load", "a Loader"));
    }
    return new StorageException(
        path
            + " is not empty, and partitions in a store need a prefix that is; delete what a failed run left, or to add to data that is there, keep a table with "
            + Option.either("joist load", "a Loader"));
  }
}
