package dev.joist.iceberg.internal.files;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ShutdownHook;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the files that a load or a compaction writes into its table's directory. No reader sees
 * them before the commit. By default, the files are deleted when this object is closed or the JVM
 * shuts down. Call {@link #keep} before committing, so that files that the table may refer to are
 * not deleted.
 */
public final class NewFiles implements AutoCloseable {
  private final StorageIO io;

  private final String stem = UUID.randomUUID().toString();
  private final List<String> created = new ArrayList<>();

  /** The tracked files that are not reached as the table's own are. */
  private final List<StoragePath> outside = new ArrayList<>();

  private final ShutdownHook hook;
  private @Nullable LocationProvider locations;
  private boolean kept;
  private boolean removed;

  /** Starts with no files. {@code locations} is null if the table has no location yet. */
  public NewFiles(StorageIO io, @Nullable LocationProvider locations) {
    this.io = io;
    this.locations = locations;
    hook = new ShutdownHook(this::remove);
  }

  public StorageIO io() {
    return io;
  }

  /** Sets where new data files go, once the table has a location. */
  public synchronized void placeIn(LocationProvider table) {
    locations = table;
  }

  public synchronized boolean hasLocation() {
    return locations != null;
  }

  /**
   * Returns a new, unique location in the table's data directory, and tracks the file that the
   * caller will write there.
   */
  public synchronized String next(String suffix) throws IOException {
    return adopt(requireNonNull(locations).newDataLocation(stem + "-" + created.size() + suffix));
  }

  /** Opens a new Parquet file in the table's data directory. */
  public OutputFile openDataFile() throws IOException {
    return new NewDataFile(this);
  }

  /**
   * Tracks a file that other code writes, so that it is kept or deleted together with the load's
   * other files. Returns its location.
   */
  public synchronized String adopt(String location) throws IOException {
    checkNotRemoved();
    created.add(location);
    return location;
  }

  /**
   * Like {@link #adopt(String)}, for a file that may lie outside the table, under other
   * credentials.
   */
  public synchronized void adopt(StoragePath file) throws IOException {
    checkNotRemoved();
    outside.add(file);
  }

  /** Sets whether the files must be kept, because a committed table may refer to them. */
  public synchronized void keep(boolean kept) throws IOException {
    checkNotRemoved();
    this.kept = kept;
  }

  /** Deletes the files that the commit did not need after all, and keeps the others. */
  public synchronized void keepOnly(Set<String> needed) {
    created.removeAll(needed);
    kept = false;
  }

  @Override
  public void close() {
    remove();
    hook.close();
  }

  private void checkNotRemoved() throws IOException {
    if (removed) {
      throw new IOException("the run was stopped");
    }
  }

  private synchronized void remove() {
    if (!kept && !removed) {
      removed = true;
      try {
        outside.forEach(file -> Uncheck.run(file::delete));
        created.forEach(io::deleteFile);
      } catch (UncheckedIOException e) {
        // The remaining files are ordinary orphan files. A failure to delete them must not mask the
        // outcome of the run.
      }
    }
  }
}
