package dev.joist.packager;

import java.util.Locale;
import java.util.OptionalInt;

/**
 * An operating system and a processor, with the names that each kind of package has for them.
 *
 * @param processor the processor as Linux names it, such as {@code x86_64} or {@code aarch64}
 */
record Platform(OperatingSystem system, String processor) {
  enum OperatingSystem {
    LINUX,
    MACOS,
    WINDOWS
  }

  static Platform current() {
    return of(System.getProperty("os.name"), System.getProperty("os.arch"));
  }

  /** Takes the values of Java's properties {@code os.name} and {@code os.arch}. */
  static Platform of(String osName, String osArch) {
    String processor = osArch.equals("amd64") ? "x86_64" : osArch;
    if (osName.equals("Linux")) {
      return new Platform(OperatingSystem.LINUX, processor);
    }
    if (osName.equals("Mac OS X")) {
      return new Platform(OperatingSystem.MACOS, processor);
    }
    if (osName.startsWith("Windows")) {
      return new Platform(OperatingSystem.WINDOWS, processor);
    }
    throw new IllegalArgumentException(
        "packages can be made on Linux, macOS and Windows, but not on " + osName);
  }

  String name() {
    return system.name().toLowerCase(Locale.ROOT) + "-" + processor;
  }

  /** Returns the processor as container images name it. Wheels for Windows use the same names. */
  String imageArchitecture() {
    return switch (processor) {
      case "x86_64" -> "amd64";
      case "aarch64" -> "arm64";
      default -> processor;
    };
  }

  /**
   * Returns the <a
   * href="https://packaging.python.org/specifications/platform-compatibility-tags/">platform
   * tag</a>, by which pip refuses a wheel that could not run.
   *
   * @param glibc N, if the native code needs glibc 2.N
   */
  String wheelTag(OptionalInt glibc) {
    return switch (system) {
      case LINUX ->
          (glibc.isPresent() ? "manylinux_2_" + glibc.getAsInt() : "linux") + "_" + processor;
      case MACOS -> "macosx_11_0_" + (processor.equals("aarch64") ? "arm64" : processor);
      case WINDOWS -> "win_" + imageArchitecture();
    };
  }
}
