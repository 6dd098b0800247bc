package dev.joist.core.storage;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/**
 * An {@link Output} that is written in a hidden staging directory beside its target (its final
 * path). The commit renames it to the target.
 */
public final class StagedOutput implements Output {
  private final FileSystemPath name;
  private final FileSystemPath target;
  private final boolean overwrite;
  private final Staging staging;
  private boolean isPrivate;

  StagedOutput(FileSystemPath name, boolean overwrite) throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    try {
      target = name.followLink();
      staging = new Staging(target);
    } catch (NoSuchFileException e) {
      throw new StorageException("cannot write " + name + ": its directory does not exist", e);
    } catch (IOException e) {
      throw StorageException.cannot("write " + name, e);
    }
  }

  /**
   * Returns a hidden directory in which tasks on other machines, such as Spark's, can write files.
   * Files that are not passed to {@link #moveIn} are deleted when the output is closed.
   */
  public FileSystemPath directoryForTasks() {
    return staging.directory().resolve("tasks");
  }

  /** Moves a finished file to a relative path inside this output, which must be a directory. */
  public void moveIn(FileSystemPath file, String relative) throws IOException {
    FileSystemPath place = draft().resolveInUtf8(relative);
    staged(
        () -> {
          place.parent().createDirectories();
          file.moveTo(place);
          return place;
        });
  }

  @Override
  public OutputFile file() throws IOException {
    return staged(() -> draft().createFile(name));
  }

  @Override
  public OutputFile file(String relative) throws IOException {
    FileSystemPath file = draft().resolveInUtf8(relative);
    return staged(
        () -> {
          file.parent().createDirectories();
          return file.createFile(name);
        });
  }

  @Override
  public void makeDirectory() throws IOException {
    staged(
        () -> {
          draft().createDirectories();
          return draft();
        });
  }

  @Override
  public ScratchFile scratch() throws IOException {
    return staging.directory().scratch();
  }

  @Override
  public void keepPrivate() {
    isPrivate = true;
  }

  @Override
  public void commit() throws IOException {
    staged(this::publish);
  }

  @Override
  public void close() {
    staging.close();
  }

  /**
   * Renames the staged file or directory to the target. Two directories cannot be swapped
   * atomically, so an old directory is first moved aside. The target is then missing for a moment,
   * but is never incomplete.
   */
  private FileSystemPath publish() throws IOException {
    staging.checkStillClaimed();
    boolean replaces = overwrite && target.stat().isPresent();
    if (isPrivate) {
      draft().restrictToOwner();
    } else if (replaces) {
      draft().takePermissionsOf(target);
    }
    if (replaces) {
      if (draft().tryReplace(target)) {
        return target;
      }
      staging.moveTargetAside();
    }
    try {
      draft().moveTo(target);
    } catch (FileAlreadyExistsException anotherRunWasFirst) {
      throw Output.exists(name);
    }
    return target;
  }

  /** Returns the path in the staging directory at which the output is written until the commit. */
  FileSystemPath draft() {
    return staging.directory().resolve("new");
  }

  private <T> T staged(Staging.Action<T> action) throws IOException {
    try {
      return staging.unlessShuttingDown(action);
    } catch (IOException e) {
      throw StorageException.cannot("write " + name, e);
    }
  }
}
