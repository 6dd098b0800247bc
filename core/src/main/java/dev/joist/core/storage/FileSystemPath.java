package dev.joist.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;

/** A path of a storage that has directories and can rename, which is how its outputs appear. */
public interface FileSystemPath extends StoragePath {
  @Override
  FileSystemPath resolve(String relative);

  @Override
  FileSystemPath parent();

  /** Deletes it, if it exists, with all below it. No link is followed. */
  @Override
  void delete() throws IOException;

  /** Like {@link #resolve}, for names that readers take as UTF-8 whatever the locale. */
  default FileSystemPath resolveInUtf8(String relative) {
    return resolve(relative);
  }

  @Override
  default Output create(boolean overwrite) throws IOException {
    return new StagedOutput(this, overwrite);
  }

  @Override
  default OutputFile newFile() throws IOException {
    try {
      parent().createDirectories();
      return createFile(this);
    } catch (IOException e) {
      throw StorageException.cannot("write " + this, e);
    }
  }

  @Override
  default void replaceWith(InputStream contents, boolean isPrivate) throws IOException {
    parent().createDirectories();
    StoragePath.super.replaceWith(contents, isPrivate);
  }

  /** Returns where a symbolic link leads, or else this path. */
  FileSystemPath followLink() throws IOException;

  /** Returns the names in a directory. */
  default List<String> names() throws IOException {
    return list().stream().map(entry -> entry.path().fileName()).toList();
  }

  /** Creates a directory in which a run can keep what is private. */
  void createPrivateDirectory() throws IOException;

  /** Creates a directory, and those on the way to it. */
  void createDirectories() throws IOException;

  /** Starts a new file, and words its failures as those of {@code output}. */
  OutputFile createFile(StoragePath output) throws IOException;

  /** Returns room for a run's temporary bytes, in this directory if that is on this machine. */
  default ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  /**
   * Locks a file until the lock is closed or the process ends. Where there are no locks, everyone
   * gets one.
   *
   * @return empty if another process holds it
   */
  default Optional<Closeable> tryLock() throws IOException {
    return Optional.of(() -> {});
  }

  void takePermissionsOf(FileSystemPath other) throws IOException;

  /** Renames it, or throws {@link FileAlreadyExistsException} if something has the name. */
  void moveTo(FileSystemPath target) throws IOException;

  /** Renames it over what has the name, if that can be done in one step; returns whether. */
  default boolean tryReplace(FileSystemPath target) throws IOException {
    return false;
  }
}
