package dev.joist.converter.sink;

import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** The file of a conversion's rejected records. It appears only when it is committed. */
public final class RejectsFile implements Closeable {
  private final StoragePath path;
  private final Output output;
  private final OutputFile file;

  /** If {@code isPrivate}, only the file's owner can read it. */
  public RejectsFile(StoragePath path, boolean overwrite, boolean isPrivate) throws IOException {
    this.path = path;
    Output.checkReplaceable(path, overwrite);
    output = path.create(overwrite);
    try {
      if (isPrivate) {
        output.keepPrivate();
      }
      file = output.file();
    } catch (IOException | RuntimeException e) {
      output.close();
      throw e;
    }
  }

  /** Throws if rejects at a path would be an output, or lie in it. */
  public static void checkIsOutside(StoragePath rejects, StoragePath target) throws IOException {
    if (rejects.isWithin(target)) {
      throw new StorageException(
          "the rejects cannot go to " + rejects + ", which is the output or in it");
    }
  }

  public OutputStream stream() throws IOException {
    return file.stream();
  }

  /** Stores all that was written, which can fail, but does not yet make the file appear. */
  public void finish() throws IOException {
    file.finish();
  }

  public void commit() throws IOException {
    output.commit();
  }

  /** Removes the committed file again. */
  public void delete() throws IOException {
    path.delete();
  }

  @Override
  public void close() throws IOException {
    try (output) {
      file.close();
    }
  }
}
