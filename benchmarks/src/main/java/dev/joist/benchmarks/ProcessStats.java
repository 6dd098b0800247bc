package dev.joist.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Linux says of a running JVM. */
final class ProcessStats {
  /** The places of user and system time among the fields after a process's name. */
  private static final int USER = 11;

  private static final int SYSTEM = 12;

  private final Path directory;
  private @Nullable Path caller;

  ProcessStats(long pid) {
    directory = Path.of("/proc/" + pid);
  }

  long peakKilobytes() {
    try (Stream<String> status = Files.lines(directory.resolve("status"))) {
      return status
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException | UncheckedIOException goneOrNotLinux) {
      return 0;
    }
  }

  /** Returns the share of the processor time so far that the thread of {@code main} took. */
  OptionalDouble callerShare() {
    try {
      if (caller == null) {
        // It is the first thread that the JVM starts.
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
