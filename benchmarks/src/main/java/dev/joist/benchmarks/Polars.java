package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Installs Polars' build for Node.js beside the data, and runs its conversion of JSON Lines to
 * Parquet.
 */
final class Polars {
  private static final String VERSION = "0.25.2";

  /**
   * Prints the seconds that the conversion takes, without the start of Node.js and the loading of
   * Polars.
   */
  private static final String SCRIPT =
      """
      const polars = require('nodejs-polars');
      const [input, output] = process.argv.slice(2);
      (async () => {
        const start = performance.now();
        await polars.scanJson(input).sinkParquet(output, {compression: 'snappy'}).collect();
        console.log((performance.now() - start) / 1000);
      })();
      """;

  /** Prints the ending of the name of the package that has the native code for this machine. */
  private static final String PLATFORM =
      "`${process.platform}-${process.arch}${{linux: '-gnu', win32: '-msvc'}[process.platform] ?? ''}`";

  private final Path script;

  private Polars(Path script) {
    this.script = script;
  }

  /** Returns empty if Node.js is not installed. */
  static Optional<Polars> install(Path directory) throws IOException, InterruptedException {
    Process node;
    try {
      node = new ProcessBuilder("node", "--print", PLATFORM).start();
    } catch (IOException notInstalled) {
      return Optional.empty();
    }
    String platform = new String(node.getInputStream().readAllBytes(), UTF_8).strip();
    Files.createDirectories(directory);
    // npm leaves out the native package where Node.js is older than Polars asks for, so it is named
    // too.
    List<String> install =
        List.of(
            "npm",
            "install",
            "--silent",
            "--ignore-scripts",
            "--prefix",
            directory.toString(),
            "nodejs-polars@" + VERSION,
            "nodejs-polars-" + platform + "@" + VERSION);
    if (new ProcessBuilder(install).inheritIO().start().waitFor() != 0) {
      throw new IOException(install + " failed");
    }
    return Optional.of(new Polars(Files.writeString(directory.resolve("convert.js"), SCRIPT)));
  }

  /** Returns a conversion with default settings, which infer the types from the first records. */
  Contestant convert(Path input, Path output) {
    return new Contestant(
        List.of("node", script.toString(), input.toString(), output.toString()),
        Map.of(),
        input,
        output,
        /* timesItself= */ true);
  }
}
