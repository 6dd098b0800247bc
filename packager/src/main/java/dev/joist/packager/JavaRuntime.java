package dev.joist.packager;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Trims the JDK that runs the build to the modules that Joist uses. */
final class JavaRuntime {
  /** jlink adds the modules that these require. */
  private static final List<String> MODULES =
      List.of(
          // The libraries call these.
          "java.management",
          "java.naming",
          "java.security.jgss",
          "java.sql",
          "jdk.net",
          "jdk.unsupported",
          // No class names these, but most HTTPS servers need the elliptic curves of the first.
          // PostgreSQL's driver logs in to Kerberos through the second.
          "jdk.crypto.ec",
          "jdk.security.auth");

  private JavaRuntime() {}

  static void link(Path runtime) throws IOException, InterruptedException {
    // The modules stay uncompressed, so that classes load faster. The packages compress them.
    Programs.run(
        Path.of(System.getProperty("java.home"), "bin", "jlink").toString(),
        "--add-modules=" + String.join(",", MODULES),
        "--no-header-files",
        "--no-man-pages",
        "--output=" + runtime);
    // Joist's archives of classes extend the JDK's own archive, which jlink leaves out. Without it
    // they are empty, and every run starts slowly. The small heap gives 32-bit references.
    Programs.run(runtime.resolve("bin/java").toString(), "-Xshare:dump", "-Xmx128m");
  }
}
