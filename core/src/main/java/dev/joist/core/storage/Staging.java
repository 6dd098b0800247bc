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
 * A hidden directory beside an output, in which a run prepares it. It is removed when it is closed
 * or the JVM shuts down; after a kill, by the next run for the same output.
 *
 * <p>A run holds a lock on a file in it. The system drops that lock with the process, which tells
 * what a killed run left from what a living one is writing. Where there are no locks the later run
 * wins: it removes the file, and without that the other publishes nothing.
 */
final class Staging implements AutoCloseable {
  /** File systems take 255 bytes, and a character can be four. */
  private static final int LONGEST_STEM = 50;

  private static final String CLAIM = "lock";
  private static final String OLD = "old";

  /** Locks belong to the process, and closing any channel to the file would drop one. */
  private static final Set<String> NAMES_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  /** Something done to the staged files. */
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
    if (directory.resolve(CLAIM).stat().isEmpty()) {
      throw new IOException("a later run has taken it over");
    }
  }

  /** Moves the target out of the way. It comes back unless something takes its place. */
  void moveTargetAside() throws IOException {
    directory.resolve(OLD).createDirectories();
    target.moveTo(directory.resolve(OLD).resolve(target.fileName()));
  }

  /** Creates or renames something, never at the same time as the removal or after it. */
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

  /** Until the lock is held, another run can take the directory for abandoned, and remove it. */
  private Closeable create() throws IOException {
    for (; ; directory = newName()) {
      NAMES_IN_THIS_PROCESS.add(directory.fileName());
      directory.createPrivateDirectory();
      FileSystemPath claim = directory.resolve(CLAIM);
      try {
        touch(claim);
        Optional<Closeable> held = lockIfPossible(claim);
        if (held.isPresent() && claim.stat().isPresent()) {
          return held.get();
        }
      } catch (NoSuchFileException | FileAlreadyExistsException takenByAnotherRun) {
        // The next turn takes another name.
      }
      NAMES_IN_THIS_PROCESS.remove(directory.fileName());
    }
  }

  private static void touch(FileSystemPath claim) throws IOException {
    try (OutputFile empty = claim.createFile(claim)) {
      empty.finish();
    }
  }

  private static Optional<Closeable> lockIfPossible(FileSystemPath claim) {
    try {
      return claim.tryLock();
    } catch (IOException locksFailHere) {
      // Then they fail for other runs too, and none removes the directory.
      return Optional.of(() -> {});
    }
  }

  private synchronized void remove() {
    if (!removed) {
      removed = true;
      try (Closeable held = lock) {
        clear(directory, held);
      } catch (IOException e) {
        // What is left has a hidden name, and must not mask the outcome of the run.
      }
      NAMES_IN_THIS_PROCESS.remove(directory.fileName());
    }
  }

  /** Removes what killed runs left, and puts the target back if one had just moved it aside. */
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
      // A directory can be written without being listed. If it cannot, the writing will say so.
    }
  }

  private static void removeIfAbandoned(FileSystemPath directory) {
    try {
      if (directory.stat().filter(entry -> entry.isDirectory() && !entry.link()).isEmpty()) {
        return;
      }
      FileSystemPath claim = directory.resolve(CLAIM);
      if (claim.stat().isEmpty()) {
        touch(claim);
      }
      try (Closeable held = claim.tryLock().orElse(null)) {
        if (held != null) {
          clear(directory, held);
        }
      }
    } catch (IOException | OverlappingFileLockException inUseOrNotOurs) {
      // It has a hidden name, and does no harm.
    }
  }

  /**
   * The claim goes first, so that a run that is still alive cannot publish what is half deleted.
   */
  private static void clear(FileSystemPath directory, Closeable lock) throws IOException {
    directory.resolve(CLAIM).delete();
    lock.close();
    FileSystemPath old = directory.resolve(OLD);
    if (old.stat().isPresent()) {
      for (String name : old.names()) {
        FileSystemPath place = directory.parent().resolve(name);
        if (place.stat().isEmpty()) {
          old.resolve(name).moveTo(place);
        }
      }
      // Under another name, what is half deleted is never put back.
      old.moveTo(directory.resolve("replaced"));
    }
    directory.delete();
  }

  /** Returns a name that readers of data sets pass over. */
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
