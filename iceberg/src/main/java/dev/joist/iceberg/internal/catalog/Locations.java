package dev.joist.iceberg.internal.catalog;

import java.util.regex.Pattern;
import org.apache.iceberg.util.LocationUtil;

/**
 * Compares the locations in a table's metadata, ignoring their schemes. Engines spell the scheme of
 * one file in several ways, such as {@code s3:} and {@code s3a:}.
 */
public final class Locations {
  private static final Pattern SCHEME = Pattern.compile("^\\w+:/*|^/");

  private Locations() {}

  /** Returns whether a location is the given directory, or lies below it. */
  public static boolean isIn(String location, String directory) {
    return normalized(location).startsWith(normalized(directory)) && !location.contains("/../");
  }

  public static boolean isSame(String first, String second) {
    return normalized(first).equals(normalized(second));
  }

  /**
   * Returns the directory in which Joist keeps a table's files that Iceberg does not know. The
   * leading underscore makes Spark's removal of orphan files pass over it.
   */
  public static String joistDirectory(String tableLocation) {
    return LocationUtil.stripTrailingSlash(tableLocation) + "/_joist";
  }

  public static String fileName(String location) {
    return location.substring(location.lastIndexOf('/') + 1);
  }

  /** Returns a location without its scheme, and with a trailing slash. */
  public static String normalized(String location) {
    return LocationUtil.stripTrailingSlash(SCHEME.matcher(location).replaceFirst("")) + "/";
  }
}
