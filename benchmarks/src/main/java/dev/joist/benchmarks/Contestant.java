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
 * A process that a benchmark runs and times.
 *
 * @param input the path that the process reads, which is brought into the page cache before each
 *     run
 * @param output the path that the process writes, which is removed before each run
 * @param timesItself whether the process prints its own time in seconds, which then leaves out its
 *     start-up
 */
record Contestant(
    List<String> command,
    Map<String, String> environment,
    Path input,
    Path output,
    boolean timesItself) {
  private static final int POLL_MILLIS = 20;

  /**
   * The measurements of one run. The last two are 0 if the operating system does not report them.
   *
   * @param peakMegabytes the peak resident set size
   * @param callerShare the main thread's share of the process's CPU time, from 0 to 1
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

  /** Returns a copy in which the launcher starts another JDK. */
  Contestant under(Path javaHome) {
    return withVariable("JAVA_HOME", javaHome.toString());
  }

  Contestant withHeap(String size) {
    return withVariable("JOIST_OPTS", "-Xmx" + size);
  }

  private Contestant withVariable(String name, String value) {
    return new Contestant(command, Map.of(name, value), input, output, timesItself);
  }

  /** Returns a copy that does not remove its output first, and so continues from an earlier run. */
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
            // Discard the bytes: they are read only to fill the page cache.
          }
        }
      }
    }
  }
}
