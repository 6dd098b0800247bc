package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Runs scripts in a real shell, for the tests of the built packages. */
final class Bash {
  private Bash() {}

  /** Returns all that a script prints, whatever its exit status. */
  static String run(String script, Path directory, Consumer<Map<String, String>> setUpEnvironment)
      throws IOException, InterruptedException {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-c", script)
            .directory(directory.toFile())
            .redirectErrorStream(true);
    setUpEnvironment.accept(bash.environment());
    Process process = bash.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    process.waitFor();
    return printed;
  }
}
