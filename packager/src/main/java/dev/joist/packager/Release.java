package dev.joist.packager;

import java.time.Instant;

/**
 * One version of Joist for one platform.
 *
 * @param time the time of every file in the packages
 */
record Release(String version, Instant time, Platform platform) {
  /** Returns the name of the folder that an archive unpacks to. */
  String folder() {
    return "joist-" + version;
  }

  /**
   * Returns a name such as {@code joist-1.0.0-linux-x86_64}, for a package's file to start with.
   */
  String nameWithPlatform() {
    return folder() + "-" + platform.name();
  }
}
