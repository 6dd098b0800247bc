package dev.joist.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times the command under each installed JDK, against the one that runs the benchmarks. */
final class JdkCases {
  private static final int OLDEST_RELEASE = 17;

  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d+)[^\"]*)\"");

  private JdkCases() {}

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    Map<Path, String> others = otherJdks();
    if (others.isEmpty()) {
      System.out.println("other JDKs: skipped, since none is installed beside this one");
      return;
    }
    Map<String, Contestant> cases = new LinkedHashMap<>();
    for (Workload workload : Workload.TIDY) {
      cases.put(workload + ": convert", race.convert(data.lines(workload)));
    }
    cases.put(
        "logs, a tenth: convert", race.convert(data.lines(Workload.LOGS, data.megabytes() / 10)));
    cases.put("orders: validate", race.joist("validate", data.lines(Workload.ORDERS)));
    for (Path jdk : others.keySet()) {
      // The first run under a JDK makes its archive of classes.
      race.convert(data.tiny(Workload.ORDERS)).under(jdk).run();
    }
    for (Map.Entry<String, Contestant> next : cases.entrySet()) {
      race.compare(
          others.values().stream()
              .map(
                  version ->
                      next.getKey()
                          + ", Java "
                          + version
                          + " / "
                          + System.getProperty("java.version"))
              .toList(),
          others.keySet().stream().map(next.getValue()::under).toList(),
          next.getValue());
    }
  }

  /**
   * Returns the home and version of each other JDK in the directory where this one is installed.
   */
  private static Map<Path, String> otherJdks() throws IOException {
    Path own = Path.of(System.getProperty("java.home")).toRealPath();
    // On macOS, a JDK's home lies two levels inside its installation.
    String inside = own.endsWith("Contents/Home") ? "Contents/Home" : "";
    Map<Path, String> versions = new TreeMap<>();
    try (Stream<Path> installed = Files.list(own.resolve(inside.isEmpty() ? ".." : "../../.."))) {
      for (Path home : installed.map(jdk -> jdk.resolve(inside)).toList()) {
        Optional<String> version = versionOf(home);
        if (version.isPresent() && !Files.isSameFile(home, own)) {
          versions.put(home.toRealPath(), version.get());
        }
      }
    }
    return versions;
  }

  /** Returns empty for a directory that is no JDK, or is one that is too old for Joist. */
  private static Optional<String> versionOf(Path home) throws IOException {
    if (!Files.isRegularFile(home.resolve("release"))) {
      return Optional.empty();
    }
    Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
    return version.find() && Integer.parseInt(version.group(2)) >= OLDEST_RELEASE
        ? Optional.of(version.group(1))
        : Optional.empty();
  }
}
