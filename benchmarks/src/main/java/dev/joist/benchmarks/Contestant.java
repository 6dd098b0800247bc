package dev.joist.benchmarks;

import dev.joist.core.storage.LocalStorage;
import java.io.IOException;
import java.io.InputStream;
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

  /**
   * One run. The peak is the resident set, and the share is the calling thread's of the processor
   * time. Both are 0 where the system does not tell.
   */
  record Run(double seconds, long peakMegabytes, double callerShare) {}

  Contestant withStartUp() {
    return new Contestant(command, environment, input, output, false);
  }

  Contestant from(Path program, Map<String, String> variables) {
    return new Contestant(
        Stream.concat(Stream.of(program.toString()), command.stream().skip(1)).toList(),
        variables,
        input,
        output,
        timesItself);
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
    ProcessStats stats = new ProcessStats(process.pid());
    long peak = 0;
    double share = 0;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {

      peak = Math.max(peak, stats.peakKilobytes());
      share = stats.callerShare().orElse(share);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    List<String> printed = Files.readAllLines(log);
    if (process.exitValue() != 0) {
      throw new IOException(command + " failed: " + printed);
    }
    return new Run(
        timesItself ? Double.parseDouble(printed.get(printed.size() - 1)) : seconds,
        peak / 1024,
        share);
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
}
