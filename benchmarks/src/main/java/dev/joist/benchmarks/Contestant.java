package dev.joist.benchmarks;

import dev.joist.core.storage.local.LocalStorage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process to time.
 *
 * @param input what it reads, which is brought into the page cache first
 * @param output what it writes, which is removed first
 * @param timesItself whether it prints its own seconds, which then leave out its start-up
 */
record Contestant(
    List<String> command,
    Map<String, String> environment,
    Path input,
    Path output,
    boolean timesItself) {
  private static final int POLL_MILLIS = 20;

  /** One run. The peak is the resident set, or 0 where the system does not tell. */
  record Run(double seconds, long peakMegabytes) {}

  Contestant withStartUp() {
    return new Contestant(command, environment, input, output, false);
  }

  Contestant withHeap(String size) {
    return new Contestant(command, Map.of("JOIST_OPTS", "-Xmx" + size), input, output, timesItself);
  }

  /** Returns one that goes on from what an earlier run wrote. */
  Contestant keepingOutput() {
    return new Contestant(
        command, environment, input, output.resolveSibling("nothing"), timesItself);
  }

  static void remove(Path path) throws IOException {
    LocalStorage.HERE.path(path).delete();
  }

  Run run() throws IOException, InterruptedException {
    remove(output);
    warmUp();
    Path log = output.resolveSibling("last-run.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = builder.start();
    long peak = 0;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakKilobytes(process));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    List<String> printed = Files.readAllLines(log);
    if (process.exitValue() != 0) {
      throw new IOException(command + " failed: " + printed);
    }
    return new Run(
        timesItself ? Double.parseDouble(printed.get(printed.size() - 1)) : seconds, peak / 1024);
  }

  private void warmUp() throws IOException {
    byte[] buffer = new byte[1 << 20];
    try (Stream<Path> files = Files.walk(input)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          while (in.read(buffer) >= 0) {
            // Reading is the point.
          }
        }
      }
    }
  }

  private static long peakKilobytes(Process process) {
    try (Stream<String> status = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
      return status
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException | UncheckedIOException goneOrNotLinux) {
      return 0;
    }
  }
}
