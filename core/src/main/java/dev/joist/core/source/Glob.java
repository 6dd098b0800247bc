package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/**
 * A glob pattern that matches relative paths such as {@code a/b/c.json}. A path's "names" are the
 * parts between its slashes. A "level" is a depth in the path: {@code a} is at level 0 and {@code
 * b} at level 1.
 */
final class Glob {
  static final String ALL = "**";

  private final PathMatcher matcher;

  /**
   * Matchers that decide which directories are worth searching, one for each directory level before
   * the first {@code **}. For the glob {@code a/b?/c.json}, their patterns are {@code a} and {@code
   * a/b?}.
   */
  private final List<PathMatcher> levels = new ArrayList<>();

  private final boolean anyDepth;

  /**
   * The level from which the glob no longer restricts directory names. For {@code logs/**} it is 1:
   * the directory at level 0 must be {@code logs}, and deeper directories may have any name.
   */
  private int openLevel;

  private final String start;
  private final boolean isAll;

  Glob(String pattern) throws StorageException {
    isAll = pattern.equals(ALL);
    try {
      // Users expect **/ to match zero directories too, which Java's globs do not.
      matcher = compile(pattern.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new StorageException(
          pattern + " is not a file, and not a glob: " + e.getDescription(), e);
    }
    // Take the leading part of the glob that matches a fixed number of directory levels. That part
    // ends at **, at an escaped slash, or at braces that hold a slash.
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

  /**
   * Returns whether the glob could match any path below this directory, so that the directory has
   * to be searched.
   */
  boolean leadsThrough(String directory) {
    int level = directory.split("/", -1).length - 1;
    return level < levels.size() ? matches(levels.get(level), directory) : anyDepth;
  }

  /**
   * Returns the plain text before the glob's first wildcard or slash, such as {@code log-} for
   * {@code log-*.json}. Every matching path starts with this text.
   */
  String start() {
    return start;
  }

  /**
   * Returns whether every directory at this level and below could hold a match, so that one
   * recursive listing is worthwhile. Level 0 is the top.
   */
  boolean leadsThroughAll(int level) {
    return level >= openLevel && (anyDepth || level < levels.size());
  }

  private static PathMatcher compile(String pattern) {
    return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
  }

  /**
   * Returns whether a relative path matches. Some names cannot be converted to a {@link Path}, such
   * as a name that the locale cannot encode or an invalid name from an archive. In such a name,
   * unusual characters are replaced with {@code ~} before matching.
   */
  private static boolean matches(PathMatcher matcher, String relative) {
    try {
      return matcher.matches(Path.of(relative));
    } catch (InvalidPathException e) {
      return matcher.matches(Path.of(relative.replaceAll("[^\\w./ =-]", "~")));
    }
  }
}
