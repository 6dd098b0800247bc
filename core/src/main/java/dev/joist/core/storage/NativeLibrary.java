package dev.joist.core.storage;

import com.github.luben.zstd.util.Native;
import dev.joist.core.work.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A library that unpacks its native code into the temporary directory. Left alone, it deletes the
 * copy only when the JVM exits, so every killed run would leave one. Here the copy goes into a
 * directory that is removed as soon as the code is loaded.
 */
public final class NativeLibrary {
  public static final NativeLibrary ZSTD =
      new NativeLibrary("zstd", "ZstdTempFolder", Native::load);

  /** Makes the library load its native code. */
  public interface FirstUse {
    void run() throws Exception;
  }

  private final String name;
  private final String directoryProperty;
  private final FirstUse firstUse;
  private volatile boolean loaded;

  /** Takes the system property from which the library learns where to unpack. */
  public NativeLibrary(String name, String directoryProperty, FirstUse firstUse) {
    this.name = name;
    this.directoryProperty = directoryProperty;
    this.firstUse = firstUse;
  }

  /**
   * Loads the native code, unless that is done. It happens on a thread of its own, since
   * sqlite-jdbc would swallow an interrupt of the caller while it waits for {@code uname}.
   */
  public void load() throws IOException {
    if (!loaded) {
      Workers.await(Workers.inBackground("joist-native", this::unpackAndLoad));
    }
  }

  private synchronized boolean unpackAndLoad() throws StorageException {
    if (loaded) {
      return true;
    }
    String chosen = System.getProperty(directoryProperty);
    String directory = chosen != null ? chosen : System.getProperty("java.io.tmpdir");
    try {
      if (chosen == null && Files.isWritable(Path.of(directory))) {
        loadThrough(Path.of(directory));
      } else {
        firstUse.run();
      }
    } catch (Exception | Error failure) {
      throw new StorageException(
          "cannot load the native code of "
              + name
              + " through the temporary directory "
              + directory
              + ", which "
              + (Files.isDirectory(Path.of(directory))
                  ? "must have room and let programs run"
                  : "does not exist")
              + "; name another with JOIST_OPTS=-Djava.io.tmpdir=DIRECTORY",
          failure);
    }
    loaded = true;
    return true;
  }

  /**
   * An output that is never committed is a private directory that even a killed run's successor
   * removes.
   */
  private void loadThrough(Path temporary) throws Exception {
    try (StagedOutput room =
        (StagedOutput)
            LocalStorage.HERE
                .path(temporary.resolve("joist-native"))
                .create(/* overwrite= */ false)) {
      room.makeDirectory();
      System.setProperty(directoryProperty, room.draft().toString());
      firstUse.run();
    } finally {
      System.clearProperty(directoryProperty);
    }
  }
}
