package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** A glob over relative paths, which have slashes between their names. */
final class Glob {
  private final PathMatcher matcher;

  /** For each level down to the first {@code **}, the part of the glob that ends there. */
  private final List<PathMatcher> levels = new ArrayList<>();

  private final boolean anyDepth;

  Glob(String pattern) throws StorageException {
    try {
      // Users expect **/ to match no directory too.
      matcher = compile(pattern.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new StorageException(
          pattern + " is not a file, and not a glob: " + e.getDescription(), e);
    }
    // A slash between braces divides no levels.
    String fixed = pattern.replaceFirst("(\\*\\*|\\{[^}]*/|\\\\/).*", "");
    anyDepth = fixed.length() < pattern.length();
    for (int slash = fixed.indexOf('/'); slash >= 0; slash = fixed.indexOf('/', slash + 1)) {
      levels.add(compile(fixed.substring(0, slash)));
    }
  }

  /** Returns the offset of the first wildcard, or -1. */
  static int firstWildcard(String pattern) {
    for (int at = 0; at < pattern.length(); at++) {
      if ("*?[{".indexOf(pattern.charAt(at)) >= 0) {
        return at;
      }
    }
    return -1;
  }

  boolean matches(String relative) {
    return matches(matcher, relative);
  }

  /** Returns whether anything in a directory could match. */
  boolean leadsThrough(String directory) {
    int level = directory.split("/", -1).length - 1;
    return level < levels.size() ? matches(levels.get(level), directory) : anyDepth;
  }

  private static PathMatcher compile(String pattern) {
    return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
  }

  /** A name from an archive, or one that the locale's encoding cannot spell, may be no path. */
  private static boolean matches(PathMatcher matcher, String relative) {
    try {
      return matcher.matches(Path.of(relative));
    } catch (InvalidPathException e) {
      return matcher.matches(Path.of(relative.replaceAll("[^\\w./ =-]", "~")));
    }
  }
}
