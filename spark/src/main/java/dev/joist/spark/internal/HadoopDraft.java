package dev.joist.spark.internal;

import dev.joist.converter.spi.DataSetNames;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A hidden file or directory beside a target, which becomes the target only on {@link #publish}.
 */
final class HadoopDraft implements AutoCloseable {
  private final String name;
  private final FileSystem files;
  private final Path target;
  private final Path draft;
  private final boolean overwrite;
  private final boolean dataSet;

  HadoopDraft(Plan plan, String name, boolean overwrite, boolean dataSet) throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    this.dataSet = dataSet;
    files = new Path(name).getFileSystem(plan.hadoop());
    target = files.makeQualified(new Path(name));
    draft = hidden();
    HadoopFinder.checkNotAmong(plan.sources, target.toUri().toString());
    checkReplaceable();
    files.deleteOnExit(draft);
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
    Path old = hidden();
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
    files.delete(old, /* recursive= */ true);
  }

  @Override
  public void close() throws IOException {
    files.delete(draft, /* recursive= */ true);
  }

  /** Returns whether there is something to replace. */
  private boolean checkReplaceable() throws IOException {
    if (!files.exists(target)) {
      return false;
    }
    if (!overwrite) {
      throw new JoistException(name + " exists; replace it with --overwrite");
    }
    if (files.getFileStatus(target).isDirectory() != dataSet) {
      throw new JoistException(
          name
              + " is not replaced, since it is "
              + (dataSet ? "a file, and Spark writes a directory" : "a directory"));
    }
    if (dataSet) {
      checkDataSet(target);
    }
    return true;
  }

  private void checkDataSet(Path directory) throws IOException {
    for (FileStatus entry : files.listStatus(directory)) {
      if (!DataSetNames.belongs(entry.getPath().getName(), entry.isDirectory())) {
        throw DataSetNames.notReplaced(name, entry.getPath());
      }
      if (entry.isDirectory()) {
        checkDataSet(entry.getPath());
      }
    }
  }

  private Path hidden() {
    return new Path(target.getParent(), ".joist-" + UUID.randomUUID() + ".tmp");
  }

  private void rename(Path from, Path to) throws IOException {
    if (!files.rename(from, to)) {
      throw new JoistException(
          "cannot write " + name + ": the file system refused to rename " + from);
    }
  }
}
