package dev.joist.packager;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs other programs. */
final class Programs {
  private Programs() {}

  /** Returns what the program prints, or throws it if the program fails. */
  static String run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // These would shape the archives of classes for the build's own JVM.
    builder.environment().keySet().removeIf(name -> name.matches("_?(JDK_)?JAVA(_TOOL)?_OPTIONS"));
    Process program = builder.start();
    String printed = new String(program.getInputStream().readAllBytes(), UTF_8);
    if (program.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + printed);
    }
    return printed;
  }
}
