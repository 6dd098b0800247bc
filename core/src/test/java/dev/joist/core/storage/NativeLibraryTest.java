package dev.joist.core.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NativeLibraryTest {
  private static final String PROPERTY = "joist.test.native";

  @Test
  void unpackedFilesAreDeletedOnceTheLibraryIsLoaded() throws IOException {
    List<Path> unpacked = new ArrayList<>();
    new NativeLibrary(
            "it",
            PROPERTY,
            () -> unpacked.add(Files.createFile(Path.of(System.getProperty(PROPERTY), "lib.so"))))
        .load();
    assertFalse(Files.exists(unpacked.get(0).getParent()));
    assertNull(System.getProperty(PROPERTY));
  }

  @Test
  void aFailureOfEarlyLoadingIsReportedOnlyWhenTheLibraryIsNeeded() throws IOException {
    AtomicInteger attempts = new AtomicInteger();
    NativeLibrary library =
        new NativeLibrary(
            "it",
            PROPERTY + ".early",
            () -> {
              throw new UnsatisfiedLinkError("attempt " + attempts.incrementAndGet());
            });

    library.loadEarly().close();

    assertEquals(1, attempts.get());
    assertThrows(StorageException.class, library::load);
  }

  @Test
  void anInterruptCancelsLoadingEvenIfTheLibraryClearsInterrupts() {
    Thread caller = Thread.currentThread();
    CountDownLatch seen = new CountDownLatch(1);
    NativeLibrary library =
        new NativeLibrary(
            "it",
            PROPERTY + ".other",
            () -> {
              caller.interrupt();
              Thread.interrupted();
              seen.await();
            });
    assertThrows(CancellationException.class, library::load);
    seen.countDown();
    assertTrue(Thread.interrupted());
  }
}
