package dev.joist.core.storage;

import dev.joist.core.work.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * An output file on the local file system. Instead of writing to the stream, a caller may write a
 * draft (a scratch file that can be read back) and then turn the draft into the output file. Drafts
 * are created in the output file's directory, so that last step needs at most a rename, never a
 * copy.
 */
final class LocalFile implements OutputFile {
  /**
   * How many bytes are written between background syncs to disk (fsync), 32 MiB. Syncing along the
   * way leaves little for the final sync to do.
   */
  private static final long SYNC_BYTES = 32 << 20;

  private final Path path;
  private final String action;
  private final Draft first;
  private int drafts;

  LocalFile(Path path, StoragePath output) throws IOException {
    this.path = path;
    action = "write " + output;
    first = new Draft(path);
  }

  @Override
  public OutputStream stream() {
    return first;
  }

  @Override
  public void seal() throws IOException {
    first.startSync();
  }

  @Override
  public void finish() throws IOException {
    finish(first);
  }

  @Override
  public ScratchFile draft() throws IOException {
    return drafts++ == 0
        ? first
        : new Draft(path.resolveSibling(path.getFileName() + ".draft-" + drafts));
  }

  @Override
  public void finish(ScratchFile draft) throws IOException {
    try {
      ((Draft) draft).publish();
    } catch (IOException e) {
      throw StorageException.cannot(action, e);
    }
  }

  @Override
  public void close() throws IOException {
    first.close();
  }

  private final class Draft extends ScratchFile {
    private final Path place;
    private long synced;
    private Future<?> sync = CompletableFuture.completedFuture(null);

    Draft(Path place) throws IOException {
      super(
          FileChannel.open(
              place,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE),
          action);
      this.place = place;
    }

    @Override
    public void write(byte[] bytes, int at, int length) throws IOException {
      super.write(bytes, at, length);
      if (size() - synced >= SYNC_BYTES) {
        startSync();
      }
    }

    void startSync() throws IOException {
      if (sync.isDone() && size() > synced) {
        // Check the result of the previous sync before starting another. The operating system
        // reports a failed disk write to only one fsync call, so a later sync would not repeat the
        // error.
        Workers.await(sync);
        synced = size();
        sync =
            Workers.inBackground(
                "joist-sync",
                () -> {
                  channel.force(false);
                  return true;
                });
      }
    }

    void publish() throws IOException {
      Workers.await(sync);
      // An empty file has no data to lose, so it needs no sync.
      if (size() > 0) {
        channel.force(true);
      }
      channel.close();
      if (!place.equals(path)) {
        first.channel.close();
        Files.move(place, path, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
