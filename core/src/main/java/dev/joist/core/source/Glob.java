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
  static final String ALL = "**";

  private final PathMatcher matcher;

  /** For each level down to the first {@code **}, the part of the glob that ends there. */
  private final List<PathMatcher> levels = new ArrayList<>();

  private final boolean anyDepth;

  /** From this level down, it leads through every directory. */
  private int openLevel;

  private final String start;
  private final boolean isAll;

  Glob(String pattern) throws StorageException {
    isAll = pattern.equals(ALL);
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
      String level = fixed.substring(0, slash);
      levels.add(compile(level));
      openLevel = level.equals("*") || level.endsWith("/*") ? openLevel : levels.size();
    }
    start = pattern.split("[*?\\[{\\\\/]", 2)[0];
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
    return isAll || matches(matcher, relative);
  }

  /** Returns whether anything in a directory could match. */
  boolean leadsThrough(String directory) {
    int level = directory.split("/", -1).length - 1;
    return level < levels.size() ? matches(levels.get(level), directory) : anyDepth;
  }

  /** Returns what the first name of every match starts with. */
  String start() {
    return start;
  }

  /** Returns whether it leads through all the directories of a level, and all of those below. */
  boolean leadsThroughAll(int level) {
    return level >= openLevel && (anyDepth || level < levels.size());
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
