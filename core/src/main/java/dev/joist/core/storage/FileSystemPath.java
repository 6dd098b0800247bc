package dev.joist.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;

/**
 * A path in a storage that has real directories and can rename files, unlike an object store. An
 * output at such a path is written under a hidden name, and renamed on commit.
 */
public interface FileSystemPath extends StoragePath {
  @Override
  FileSystemPath resolve(String relative);

  @Override
  FileSystemPath parent();

  /**
   * Deletes this file, or this directory with all its contents, if it exists. Symbolic links are
   * not followed.
   */
  @Override
  void delete() throws IOException;

  /**
   * Like {@link #resolve}, but encodes the file and directory names in UTF-8 whatever the locale.
   * Use it for names that other programs decode as UTF-8.
   */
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

  /**
   * Returns the target of this path if it is a symbolic link, and otherwise a path to the same
   * file.
   */
  FileSystemPath followLink() throws IOException;

  /** Returns the names of the files and directories directly inside this directory. */
  default List<String> names() throws IOException {
    return list().stream().map(entry -> entry.path().fileName()).toList();
  }

  /**
   * Creates a directory at this path. If the file system has permissions, only the owner can access
   * the directory.
   */
  void createPrivateDirectory() throws IOException;

  /** Creates a directory at this path, and any missing parent directories. */
  void createDirectories() throws IOException;

  /**
   * Creates a new file at this path and opens it for writing. Error messages name {@code output},
   * the path that the user knows, instead of this path.
   */
  OutputFile createFile(StoragePath output) throws IOException;

  /**
   * Creates a scratch file. It lies in this directory if the directory is local, and otherwise in
   * the system's temporary directory.
   */
  default ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  /**
   * Tries to lock this file until the returned lock is closed or the process ends. On a file system
   * without locks, the call always succeeds.
   *
   * @return the lock, or empty if another process holds it
   */
  default Optional<Closeable> tryLock() throws IOException {
    return Optional.of(() -> {});
  }

  void takePermissionsOf(FileSystemPath other) throws IOException;

  /**
   * Renames this file or directory, or throws {@link FileAlreadyExistsException} if the target
   * exists.
   */
  void moveTo(FileSystemPath target) throws IOException;

  /**
   * Renames this path over an existing target, if that can be done atomically. Returns false, and
   * changes nothing, if it cannot.
   */
  default boolean tryReplace(FileSystemPath target) throws IOException {
    return false;
  }
}
