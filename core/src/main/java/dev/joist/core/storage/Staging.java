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
 * A hidden directory in which an output is written before it is published (renamed to its final
 * path). The directory lies next to the final path, and is removed on close or when the JVM shuts
 * down. If the process is killed, the next run of Joist that writes the same output removes the
 * directory.
 *
 * <p>A lock file in the directory tells other runs whether the directory is in use. The operating
 * system releases the lock when the process ends, so an unlocked directory is abandoned.
 *
 * <p>On a file system without locks, every staging directory looks abandoned. If two runs write the
 * same output there, the later run deletes the earlier run's directory. The earlier run then finds
 * its lock file missing, and refuses to publish.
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
   * The names of the staging directories that this process is using. The search for abandoned
   * directories must not open their lock files. File locks are held per process, so closing a
   * second channel to a lock file would release this process's lock.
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
   * Makes room for the new output by moving the previous output into the staging directory. If the
   * new output is never published, the previous output is restored when the staging directory is
   * removed.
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
   * Creates and locks the staging directory, and returns the lock. Between those two steps, another
   * run can mistake the directory for an abandoned one and remove it. If that happens, this method
   * retries with a new name.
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
      // Continue without a lock. This is safe: locking fails for other runs too, and a run removes
      // another run's staging directory only after locking it.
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
   * Removes the staging directories that killed runs left for this output. A run may have been
   * killed after moving the previous output aside but before publishing the new output. In that
   * case the previous output is restored.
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
      // Skip the cleanup, since the parent directory may be writable without being listable. If it
      // is not writable either, creating the staging directory fails and reports the error.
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
   * <p>The run that owns the directory may still be alive, and must not publish a half-deleted
   * output. So the lock file is deleted first, because a run checks that its lock file exists
   * before publishing.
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
      // If this process is killed during the delete, a later run must not restore a half-deleted
      // output. So first rename the "old" directory, which is where later runs look.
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
