package dev.joist.inference.spi.file;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Removes a temporary file or directory when it is closed, or when the JVM shuts down first. */
public final class Cleanup implements AutoCloseable {
  /** Something done to the temporary path. */
  public interface Action<T> {
    T run() throws IOException;
  }

  private final Path path;
  private final Thread hook = new Thread(this::remove, "joist-cleanup");
  private boolean removed;

  /** Starts to watch a path, which should not exist yet. */
  public Cleanup(Path path) {
    this.path = path;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The caller runs in a shutdown hook of its own, so it will get to close this.
    }
  }

  /** Creates or renames something at the path, never at the same time as its removal or after. */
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

  private synchronized void remove() {
    removed = true;
    try {
      delete(path);
    } catch (IOException e) {
      // What is left has a hidden name, and must not mask the outcome of the run.
    }
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          delete(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
