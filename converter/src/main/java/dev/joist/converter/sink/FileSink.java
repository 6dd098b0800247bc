package dev.joist.converter.sink;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.reader.ExistingFile;
import dev.joist.core.storage.FileSystemPath;
import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.StreamOutput;
import dev.joist.core.text.Option;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sink that writes one Parquet file, a directory of Parquet files, or a stream. It can also write
 * a file of rejected records.
 */
public final class FileSink implements Sink<FileWrite> {
  /**
   * The kind of output, and whether it may replace an existing one.
   *
   * @param isDirectory whether the output is a directory
   */
  public record Mode(boolean isDirectory, boolean overwrite) {}

  private final Output output;
  private final @Nullable StoragePath target;
  private final Mode mode;

  private @Nullable RejectsFile rejects;

  private FileSink(Output output, @Nullable StoragePath target, Mode mode) {
    this.output = output;
    this.target = target;
    this.mode = mode;
  }

  /**
   * Starts an output at a path. Throws if the path cannot be written or may not be replaced, so
   * that the run fails before any work is done.
   */
  public static FileSink at(StoragePath target, Mode mode) throws IOException {
    if (!mode.isDirectory()) {
      Output.checkReplaceable(target, mode.overwrite());
    }
    return new FileSink(target.create(mode.overwrite()), target, mode).start();
  }

  public static FileSink to(StreamOutput stream, Mode mode) throws IOException {
    return new FileSink(stream, null, mode).start();
  }

  /**
   * Starts the file of rejected records. If {@code isPrivate}, only the file's owner can read it.
   */
  public void keepRejectsAt(StoragePath file, boolean isPrivate) throws IOException {
    if (target != null) {
      RejectsFile.checkIsOutside(file, target);
    }
    rejects = new RejectsFile(file, mode.overwrite(), isPrivate);
  }

  @Override
  public OutputFile openDraft() throws IOException {
    return open("");
  }

  @Override
  public FileWrite begin(Type.Struct schema) {
    return new FileWrite(this, output, schema);
  }

  @Override
  public OutputStream rejects() throws IOException {
    return rejects == null ? OutputStream.nullOutputStream() : rejects.stream();
  }

  @Override
  public ScratchFile scratch() throws IOException {
    return output.scratch();
  }

  /**
   * Throws if an input with no valid records would replace an output that has rows. Empty input
   * often means that the job that produced it failed. Such input must not wipe out the last good
   * output, even if the validation rules accept empty input.
   */
  public void checkLosesNoRowsTo(Result verdict) throws IOException {
    boolean noGoodRecord =
        verdict.fields().stream().allMatch(field -> field.places() == 0)
            && (verdict.records() == 0 || verdict.rejects() > 0);
    if (noGoodRecord && rowsToReplace(/* evenOfOneFile= */ true) > 0) {
      throw new StorageException(
          target
              + " is not replaced, since it has rows and the input has no good record; if that is meant, add "
              + Option.ALLOW.toPaste("empty-file"));
    }
  }

  OutputFile open(String directory) throws IOException {
    return mode.isDirectory() ? output.file(OutputDirectory.file(directory, 0)) : output.file();
  }

  /**
   * Returns the path that the run's result shows for a file, given the file's path relative to the
   * output directory.
   */
  String pathOf(String inDirectory) {
    return target == null
        ? ""
        : mode.isDirectory() ? target + "/" + inDirectory : target.toString();
  }

  void publish() throws IOException {
    // Check again that the target may be replaced: another program may have written to it since the
    // run started.
    rowsToReplace(/* evenOfOneFile= */ false);
    if (rejects != null) {
      rejects.finish();
    }
    if (rejects == null) {
      output.commit();
    } else if (target == null) {
      // The output is a stream, and committing it copies the data into the stream, which can fail.
      // Do that first, so that a failure leaves no rejects file behind.
      output.commit();
      rejects.commit();
    } else {
      // Commit the rejects first, so that they exist as soon as the output is visible.
      rejects.commit();
      commitAfterRejects(target);
    }
  }

  @Override
  public void close() throws IOException {
    try (output) {
      IOUtils.close(rejects);
    }
  }

  /**
   * Commits the output, once the rejects file is committed. If the commit fails and leaves no
   * output, the rejects file is deleted again. A leftover rejects file would make a retry fail,
   * since existing files are not overwritten by default.
   */
  private void commitAfterRejects(StoragePath path) throws IOException {
    try {
      output.commit();
    } catch (IOException e) {
      try {
        output.close();
        if (path.stat().isEmpty()) {
          requireNonNull(rejects).delete();
        }
      } catch (IOException too) {
        e.addSuppressed(too);
      }
      throw e;
    }
  }

  /**
   * Checks that the target path may be replaced, and creates the output directory if the output is
   * one. Call this only after {@link StoragePath#create}. A run that was killed while replacing the
   * output may have left the old output under a temporary name. {@code create} moves it back, and
   * only then can the check see it.
   */
  private FileSink start() throws IOException {
    try {
      rowsToReplace(false);
      if (mode.isDirectory()) {
        output.makeDirectory();
      }
      return this;
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private long rowsToReplace(boolean evenOfOneFile) throws IOException {
    if (target == null) {
      return 0;
    }
    if (mode.isDirectory()) {
      // Check for files that Joist did not write, but only on a file system. On a storage without
      // rename, such as S3, a run never replaces an existing directory, so any files there are this
      // run's own.
      return target instanceof FileSystemPath
          ? OutputDirectory.checkReplaceable(target, mode.overwrite())
          : 0;
    }
    Output.checkReplaceable(target, mode.overwrite());
    Optional<PathInfo> old = evenOfOneFile ? target.stat() : Optional.empty();
    return old.isEmpty() ? 0 : ExistingFile.read(old.get()).map(ExistingFile::rows).orElse(0L);
  }
}
