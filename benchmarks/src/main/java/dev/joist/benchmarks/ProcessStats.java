package dev.joist.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the memory and CPU use of a running JVM from Linux's {@code /proc}. */
final class ProcessStats {
  /**
   * The index of the user CPU time in {@code /proc/PID/stat}, counted from the field after the
   * process's name. The system CPU time follows it.
   */
  private static final int USER = 11;

  private static final int SYSTEM = 12;

  private final Path directory;
  private @Nullable Path caller;

  ProcessStats(long pid) {
    directory = Path.of("/proc/" + pid);
  }

  long peakKilobytes() {
    return kilobytes("VmHWM:");
  }

  long residentKilobytes() {
    return kilobytes("VmRSS:");
  }

  private long kilobytes(String label) {
    try (Stream<String> status = Files.lines(directory.resolve("status"))) {
      return status
          .filter(line -> line.startsWith(label))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException | UncheckedIOException goneOrNotLinux) {
      return 0;
    }
  }

  /** Returns the main thread's share of the CPU time used so far, or empty if it cannot be read. */
  OptionalDouble callerShare() {
    try {
      if (caller == null) {
        // The main method runs on the first thread that the JVM starts, which is the second thread
        // of the process.
        try (Stream<Path> threads = Files.list(directory.resolve("task"))) {
          caller = threads.skip(1).findFirst().orElseThrow(IOException::new);
        }
      }
      return OptionalDouble.of((double) ticks(caller) / Math.max(1, ticks(directory)));
    } catch (IOException | UncheckedIOException goneOrNotLinux) {
      return OptionalDouble.empty();
    }
  }

  private static long ticks(Path task) throws IOException {
    String stat = Files.readString(task.resolve("stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return Long.parseLong(fields[USER]) + Long.parseLong(fields[SYSTEM]);
  }
}
