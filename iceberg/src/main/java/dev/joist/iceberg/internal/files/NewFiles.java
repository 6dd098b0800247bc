package dev.joist.iceberg.internal.files;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ShutdownHook;
import dev.joist.iceberg.internal.catalog.StorageIO;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * The files that a load writes into its table's directory. No reader knows of them before the
 * commit. Unless that may have happened, they are removed when it is closed or the JVM shuts down.
 */
public final class NewFiles implements AutoCloseable {
  private final StorageIO io;

  private final String stem = UUID.randomUUID().toString();
  private final List<String> created = new ArrayList<>();
  private final ShutdownHook hook;
  private @Nullable LocationProvider locations;
  private boolean kept;
  private boolean removed;

  /** Takes null for a table that has no location yet. */
  public NewFiles(StorageIO io, @Nullable LocationProvider locations) {
    this.io = io;
    this.locations = locations;
    hook = new ShutdownHook(this::remove);
  }

  public StorageIO io() {
    return io;
  }

  /** Says where the table keeps its data, now that it has a location. */
  public synchronized void placeIn(LocationProvider table) {
    locations = table;
  }

  public synchronized boolean hasLocation() {
    return locations != null;
  }

  /** Returns the location of one more file among the table's data. */
  public synchronized String next(String suffix) throws IOException {
    return adopt(requireNonNull(locations).newDataLocation(stem + "-" + created.size() + suffix));
  }

  /** Opens a Parquet file among the table's data. */
  public OutputFile openDataFile() throws IOException {
    return new NewDataFile(this);
  }

  /** Takes on a file that is written elsewhere. */
  public synchronized String adopt(String location) throws IOException {
    checkIsGoingOn();
    created.add(location);
    return location;
  }

  /** Says whether a table may refer to the files. */
  public synchronized void keep(boolean kept) throws IOException {
    checkIsGoingOn();
    this.kept = kept;
  }

  @Override
  public void close() {
    remove();
    hook.close();
  }

  private void checkIsGoingOn() throws IOException {
    if (removed) {
      throw new IOException("the run was stopped");
    }
  }

  private synchronized void remove() {
    if (!kept && !removed) {
      removed = true;
      try {
        created.forEach(io::deleteFile);
      } catch (UncheckedIOException e) {
        // What is left is an orphan like any other, and must not mask the outcome of the run.
      }
    }
  }
}
