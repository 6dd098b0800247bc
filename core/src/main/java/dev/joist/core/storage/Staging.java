package dev.joist.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A hidden directory beside an output, in which a run (one execution of Joist) writes the output
 * before publishing it, that is, renaming it to its final path. The directory is removed on close
 * or when the JVM shuts down. If the process is killed, the next run for the same output removes
 * it.
 *
 * <p>A run holds a lock on a file in the directory. The operating system releases that lock when
 * the process ends, so a directory whose lock is free was abandoned. On a file system without
 * locks, the later run wins: it deletes the earlier run's lock file, and a run whose lock file is
 * gone refuses to publish.
 */
final class Staging implements AutoCloseable {
  /**
   * How many characters of the output's name, at most, are used in the staging directory's name. A
   * file name is limited to 255 bytes, and a character can take four bytes.
   */
  private static final int LONGEST_STEM = 50;

  private static final String LOCK_FILE = "lock";
  private static final String OLD = "old";

  /**
   * The names of the staging directories that this process is using. Their lock files must not be
   * opened again: a lock belongs to the process, and closing any channel to the file would release
   * it.
   */
  private static final Set<String> NAMES_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  /** An operation on the files in the staging directory. */
  interface Action<T> {
    T run() throws IOException;
  }

  private final FileSystemPath target;
  private final ShutdownHook hook;
  private FileSystemPath directory;
  private Closeable lock = () -> {};
  private boolean removed;

  Staging(FileSystemPath target) throws IOException {
    this.target = target;
    directory = newName();
    recover();
    hook = new ShutdownHook(this::remove);
    try {
      lock = unlessShuttingDown(this::create);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  FileSystemPath directory() {
    return directory;
  }

  void checkStillClaimed() throws IOException {
    if (directory.resolve(LOCK_FILE).stat().isEmpty()) {
      throw new IOException("a later run has taken it over");
    }
  }

  /**
   * Moves the old file or directory at the output's path into the staging directory. When the
   * staging directory is removed, the old output is moved back, unless a new output is at that path
   * by then.
   */
  void moveTargetAside() throws IOException {
    directory.resolve(OLD).createDirectories();
    target.moveTo(directory.resolve(OLD).resolve(target.fileName()));
  }

  /**
   * Runs an action that creates or renames staged files, or throws if the staging directory was
   * removed. The shutdown hook cannot remove the directory while the action runs.
   */
  synchronized <T> T unlessShuttingDown(Action<T> action) throws IOException {
    if (removed) {
      throw new IOException("the run was stopped");
    }
    return action.run();
  }

  @Override
  public void close() {
    remove();
    hook.close();
  }

  /**
   * Creates the staging directory and returns its lock. Until the lock is held, another run can
   * mistake the directory for abandoned and remove it. This method then tries again under a new
   * name.
   */
  private Closeable create() throws IOException {
    for (; ; directory = newName()) {
      NAMES_IN_THIS_PROCESS.add(directory.fileName());
      directory.createPrivateDirectory();
      FileSystemPath lockFile = directory.resolve(LOCK_FILE);
      try {
        touch(lockFile);
        Optional<Closeable> held = lockIfPossible(lockFile);
        if (held.isPresent() && lockFile.stat().isPresent()) {
          return held.get();
        }
      } catch (NoSuchFileException | FileAlreadyExistsException takenByAnotherRun) {
        // Another run is removing the directory. Try again under a new name.
      }
      NAMES_IN_THIS_PROCESS.remove(directory.fileName());
    }
  }

  private static void touch(FileSystemPath lockFile) throws IOException {
    try (OutputFile empty = lockFile.createFile(lockFile)) {
      empty.finish();
    }
  }

  private static Optional<Closeable> lockIfPossible(FileSystemPath lockFile) {
    try {
      return lockFile.tryLock();
    } catch (IOException locksFailHere) {
      // If locking fails here, it fails for other runs too, so no other run can lock the staging
      // directory and remove it.
      return Optional.of(() -> {});
    }
  }

  private synchronized void remove() {
    if (!removed) {
      removed = true;
      try (Closeable held = lock) {
        clear(directory, held);
      } catch (IOException e) {
        // Ignored: the leftover directory is hidden, and a failed cleanup must not mask the outcome
        // of the run.
      }
      NAMES_IN_THIS_PROCESS.remove(directory.fileName());
    }
  }

  /**
   * Removes the staging directories that killed runs left for this output. If a killed run had
   * moved the previous output into its staging directory and not yet replaced it, the previous
   * output is put back.
   */
  private void recover() {
    Pattern staged = Pattern.compile(Pattern.quote(prefix()) + "[0-9a-f]{16}\\.tmp");
    try {
      for (String name : target.parent().names()) {
        if (staged.matcher(name).matches() && NAMES_IN_THIS_PROCESS.add(name)) {
          removeIfAbandoned(target.parent().resolve(name));
          NAMES_IN_THIS_PROCESS.remove(name);
        }
      }
    } catch (IOException e) {
      // The parent directory may allow writing but not listing. If it allows neither, creating the
      // staging directory reports the error.
    }
  }

  private static void removeIfAbandoned(FileSystemPath directory) {
    try {
      if (directory.stat().filter(entry -> entry.isDirectory() && !entry.link()).isEmpty()) {
        return;
      }
      FileSystemPath lockFile = directory.resolve(LOCK_FILE);
      if (lockFile.stat().isEmpty()) {
        touch(lockFile);
      }
      try (Closeable held = lockFile.tryLock().orElse(null)) {
        if (held != null) {
          clear(directory, held);
        }
      }
    } catch (IOException | OverlappingFileLockException inUseOrNotOurs) {
      // The directory is in use or belongs to another user. It is hidden, so leaving it does no
      // harm.
    }
  }

  /**
   * Deletes a staging directory. If the directory holds a previous output that was moved aside and
   * never replaced, that output is moved back to its path.
   *
   * <p>The lock file is deleted before anything else. A run whose lock file is gone refuses to
   * publish, so a run that is still alive cannot publish a half-deleted output.
   */
  private static void clear(FileSystemPath directory, Closeable lock) throws IOException {
    directory.resolve(LOCK_FILE).delete();
    lock.close();
    FileSystemPath old = directory.resolve(OLD);
    if (old.stat().isPresent()) {
      for (String name : old.names()) {
        FileSystemPath place = directory.parent().resolve(name);
        if (place.stat().isEmpty()) {
          old.resolve(name).moveTo(place);
        }
      }
      // Rename the old output before deleting it, so that a later run never puts back a
      // half-deleted copy.
      old.moveTo(directory.resolve("replaced"));
    }
    directory.delete();
  }

  /**
   * Returns a new random path for the staging directory. Its name starts with a dot, so readers of
   * data sets skip it.
   */
  private FileSystemPath newName() {
    return target
        .parent()
        .resolve(
            prefix() + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp");
  }

  private String prefix() {
    String stem = target.fileName();
    int kept =
        stem.offsetByCodePoints(0, Math.min(LONGEST_STEM, stem.codePointCount(0, stem.length())));
    return "." + stem.substring(0, kept) + ".";
  }
}
