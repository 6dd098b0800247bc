package dev.joist.core.storage;

import com.github.luben.zstd.util.Native;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Loads a library, such as zstd-jni, that unpacks its native code into the temporary directory. By
 * itself the library deletes that copy only when the JVM exits, so every killed run would leave a
 * copy behind. This class makes the library unpack into a private directory, and removes that
 * directory as soon as the code is loaded.
 */
public final class NativeLibrary {
  public static final NativeLibrary ZSTD =
      new NativeLibrary("zstd", "ZstdTempFolder", Native::load);

  /** A call into the library that makes it load its native code. */
  public interface FirstUse {
    void run() throws Exception;
  }

  private final String name;
  private final String directoryProperty;
  private final FirstUse firstUse;
  private volatile boolean loaded;

  /**
   * Describes a library without loading it.
   *
   * @param directoryProperty the system property that tells the library where to unpack its code
   */
  public NativeLibrary(String name, String directoryProperty, FirstUse firstUse) {
    this.name = name;
    this.directoryProperty = directoryProperty;
    this.firstUse = firstUse;
  }

  /**
   * Loads the native code, unless it is already loaded. The loading runs on a separate thread so
   * that an interrupt of the calling thread is not lost. One library, sqlite-jdbc, swallows
   * interrupts while it waits for a {@code uname} subprocess during loading.
   */
  public void load() throws IOException {
    if (!loaded) {
      Workers.await(Workers.inBackground("joist-native", this::unpackAndLoad));
    }
  }

  /**
   * Starts to load the native code in the background. Closing the result waits for that, so that
   * the process does not end halfway. A failure is reported only by a later {@link #load}.
   */
  public Closeable loadEarly() {
    Future<Boolean> loading =
        loaded
            ? CompletableFuture.completedFuture(true)
            : Workers.inBackground("joist-native", this::unpackAndLoad);
    return () -> Workers.awaitQuietly(loading);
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
   * Makes the library unpack its native code into a private directory under {@code temporary}, and
   * load it from there. The directory is created as a {@link StagedOutput} only to reuse that
   * class's cleanup. An uncommitted output is deleted on close or, if the process is killed, by the
   * next run.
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
