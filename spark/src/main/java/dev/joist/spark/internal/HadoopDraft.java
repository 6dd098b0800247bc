package dev.joist.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.spi.DataSetNames;
import dev.joist.converter.spi.Replacement;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A hidden file or directory beside a target, which becomes the target only on {@link #publish}.
 */
final class HadoopDraft implements AutoCloseable {
  private static final String CLAIM = "claim";
  private static final String OLD = "old";

  private final String name;
  private final FileSystem files;
  private final Path target;
  private final Path staging;
  private final Path draft;
  private final boolean overwrite;
  private final boolean dataSet;

  HadoopDraft(Plan plan, String name, boolean overwrite, boolean dataSet) throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    this.dataSet = dataSet;
    files = new Path(name).getFileSystem(plan.hadoop());
    target = files.makeQualified(new Path(name));
    staging = new Path(target.getParent(), prefix() + UUID.randomUUID() + ".tmp");
    draft = new Path(staging, "new");
    HadoopFinder.checkNotAmong(plan.sources, target.toUri().toString());
    removeOtherRuns();
    checkReplaceable();
  }

  /** Starts the hidden directory. */
  void claim() throws IOException {
    files.create(new Path(staging, CLAIM)).close();
    files.deleteOnExit(staging);
  }

  long rowsToReplace() throws IOException {
    return files.exists(target) ? rowsOf(target) : 0;
  }

  String address() {
    return draft.toString();
  }

  boolean liesIn(HadoopDraft directory) {
    return (target + "/").startsWith(directory.target + "/");
  }

  void write(Iterator<byte[]> parts) throws IOException {
    try (OutputStream out = files.create(draft, /* overwrite= */ false)) {
      while (parts.hasNext()) {
        out.write(parts.next());
      }
    }
  }

  void publish() throws IOException {
    boolean replaces = checkReplaceable();
    if (!files.exists(new Path(staging, CLAIM))) {
      throw new JoistException("cannot write " + name + ": a later run has taken it over");
    }
    Path old = new Path(staging, OLD);
    if (replaces) {
      files.setPermission(draft, files.getFileStatus(target).getPermission());
      rename(target, old);
    }
    try {
      rename(draft, target);
    } catch (IOException e) {
      if (replaces) {
        rename(old, target);
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    files.delete(staging, /* recursive= */ true);
  }

  /** Returns whether there is something to replace. */
  private boolean checkReplaceable() throws IOException {
    if (!files.exists(target)) {
      return false;
    }
    if (!overwrite) {
      throw dataSet
          ? Replacement.needsOverwrite(name)
          : new JoistException(name + " exists; replace it with --overwrite");
    }
    if (files.getFileStatus(target).isDirectory() != dataSet) {
      throw new JoistException(
          name
              + " is not replaced, since it is "
              + (dataSet ? "a file, and Spark writes a directory" : "a directory"));
    }
    if (dataSet) {
      rowsOf(target);
    }
    return true;
  }

  /** Returns the rows of a data set, or refuses one that Joist did not write. */
  private long rowsOf(Path directory) throws IOException {
    long rows = 0;
    for (FileStatus entry : files.listStatus(directory)) {
      Path path = entry.getPath();
      if (entry.isDirectory() && DataSetNames.isPartition(path.getName())) {
        rows += rowsOf(path);
      } else {
        rows +=
            Replacement.rowsIfOurs(
                    entry.isDirectory() ? "" : path.getName(),
                    entry.getLen(),
                    offset -> HadoopFile.open(files, path, offset))
                .orElseThrow(() -> Replacement.notOurs(name, path));
      }
    }
    return rows;
  }

  /**
   * Hadoop has no locks to tell a killed run from a living one, so the later run wins. The other's
   * claim goes first, and without that it publishes nothing.
   */
  private void removeOtherRuns() throws IOException {
    if (!files.exists(target.getParent())) {
      return;
    }
    String staged = Pattern.quote(prefix()) + "[0-9a-f-]{36}\\.tmp";
    for (FileStatus other :
        files.listStatus(target.getParent(), path -> path.getName().matches(staged))) {
      files.delete(new Path(other.getPath(), CLAIM), /* recursive= */ false);
      Path old = new Path(other.getPath(), OLD);
      if (files.exists(old) && !files.exists(target)) {
        rename(old, target);
      }
      files.delete(other.getPath(), /* recursive= */ true);
    }
  }

  private String prefix() {
    return ".joist-" + UUID.nameUUIDFromBytes(target.getName().getBytes(UTF_8)) + ".";
  }

  private void rename(Path from, Path to) throws IOException {
    if (!files.rename(from, to)) {
      throw new JoistException(
          "cannot write " + name + ": the file system refused to rename " + from);
    }
  }
}
