package dev.joist.inference.spi.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hidden directory beside an output, in which a run prepares it. It is removed when it is closed
 * or the JVM shuts down; after a kill, by the next run for the same output.
 *
 * <p>A run holds a lock on a file in it. The system drops that lock with the process, which tells
 * what a killed run left from what a living one is writing.
 */
public final class Staging implements AutoCloseable {
  /** File systems take 255 bytes, and a character can be four. */
  private static final int LONGEST_STEM = 50;

  private static final String LOCK = "lock";
  private static final String OLD = "old";

  /** Locks belong to the process, and closing any channel to the file would drop one. */
  private static final Set<String> NAMES_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  /** Something done to the staged files. */
  public interface Action<T> {
    T run() throws IOException;
  }

  private final Path target;
  private final Thread hook = new Thread(this::remove, "joist-cleanup");
  private Path directory;
  private @Nullable FileChannel lock;
  private boolean removed;

  /** Starts a directory for an absolute path. */
  public Staging(Path target) throws IOException {
    this.target = target;
    directory = hiddenBeside(target);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The caller runs in a shutdown hook of its own, so it will get to close this.
    }
    try {
      lock = unlessShuttingDown(this::create);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Returns a new name in the target's directory that readers of data sets pass over. */
  public static Path hiddenBeside(Path target) {
    return target.resolveSibling(
        prefix(target)
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
            + ".tmp");
  }

  /**
   * Removes what killed runs left for an output, and puts it back if one had just moved it aside.
   */
  public static void recover(Path output) {
    Path target = output.toAbsolutePath();
    Pattern staged = Pattern.compile(Pattern.quote(prefix(target)) + "[0-9a-f]{16}\\.tmp");
    try (DirectoryStream<Path> left =
        Files.newDirectoryStream(
            requireNonNull(target.getParent()), entry -> staged.matcher(nameOf(entry)).matches())) {
      for (Path directory : left) {
        if (NAMES_IN_THIS_PROCESS.add(nameOf(directory))) {
          removeIfAbandoned(directory);
          NAMES_IN_THIS_PROCESS.remove(nameOf(directory));
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A directory can be written without being listed. If it cannot, the writing will say so.
    }
  }

  /** Returns where to make what is to become the target. */
  public Path draft() {
    return directory.resolve("new");
  }

  /** Moves the target out of the way. It comes back unless something takes its place. */
  public void moveTargetAside() throws IOException {
    Files.move(target, Files.createDirectory(directory.resolve(OLD)).resolve(target.getFileName()));
  }

  /** Creates or renames something, never at the same time as the removal or after it. */
  public synchronized <T> T unlessShuttingDown(Action<T> action) throws IOException {
    if (removed) {
      throw new IOException("the run was stopped");
    }
    return action.run();
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook runs anyway, and finds nothing.
    }
  }

  /** Until the lock is held, another run can take the directory for abandoned, and remove it. */
  private FileChannel create() throws IOException {
    for (; ; directory = hiddenBeside(target)) {
      NAMES_IN_THIS_PROCESS.add(nameOf(directory));
      Files.createDirectory(directory);
      try {
        FileChannel channel =
            FileChannel.open(directory.resolve(LOCK), CREATE_NEW, StandardOpenOption.WRITE);
        // A zip file system shows a file only once it is closed.
        if (holds(channel) && Files.exists(directory.resolve(isLocal() ? LOCK : ""))) {
          return channel;
        }
        channel.close();
      } catch (NoSuchFileException removedByAnotherRun) {
        // The next turn takes another name.
      }
      NAMES_IN_THIS_PROCESS.remove(nameOf(directory));
    }
  }

  private boolean isLocal() {
    return target.getFileSystem() == FileSystems.getDefault();
  }

  private static boolean holds(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException noLocksHere) {
      // Then no other run gets one either, and none removes the directory.
      return true;
    }
  }

  private synchronized void remove() {
    if (!removed) {
      removed = true;
      try (FileChannel held = lock) {
        clear(directory, held);
      } catch (IOException e) {
        // What is left has a hidden name, and must not mask the outcome of the run.
      }
      NAMES_IN_THIS_PROCESS.remove(nameOf(directory));
    }
  }

  private static void removeIfAbandoned(Path directory) {
    try {
      if (!Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
        return;
      }
      if (Files.notExists(directory.resolve(LOCK))) {
        Files.delete(directory);
        return;
      }
      try (FileChannel channel =
          FileChannel.open(directory.resolve(LOCK), StandardOpenOption.WRITE)) {
        if (channel.tryLock() != null) {
          clear(directory, channel);
        }
      }
    } catch (IOException | OverlappingFileLockException inUseOrNotOurs) {
      // It has a hidden name, and does no harm.
    }
  }

  /** The lock's file goes last, so that a kill halfway leaves what the next run can remove. */
  private static void clear(Path directory, @Nullable FileChannel lock) throws IOException {
    if (Files.isDirectory(directory.resolve(OLD))) {
      for (Path old : entries(directory.resolve(OLD))) {
        Path place = directory.resolveSibling(old.getFileName());
        if (Files.notExists(place, LinkOption.NOFOLLOW_LINKS)) {
          Files.move(old, place);
        }
      }
      // Under another name, what is half deleted is never put back.
      delete(Files.move(directory.resolve(OLD), directory.resolve("replaced")));
    }
    for (Path entry : entries(directory)) {
      if (!nameOf(entry).equals(LOCK)) {
        delete(entry);
      }
    }
    if (lock != null) {
      lock.close();
    }
    delete(directory);
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : entries(path)) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  private static List<Path> entries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }

  private static String prefix(Path target) {
    String stem = nameOf(target);
    int kept =
        stem.offsetByCodePoints(0, Math.min(LONGEST_STEM, stem.codePointCount(0, stem.length())));
    return "." + stem.substring(0, kept) + ".";
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
