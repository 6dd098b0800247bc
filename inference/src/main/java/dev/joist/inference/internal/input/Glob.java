package dev.joist.inference.internal.input;

import dev.joist.inference.JoistException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/** A glob over relative paths. */
public final class Glob {
  private final PathMatcher matcher;

  public Glob(String pattern) {
    try {
      // Users expect **/ to match no directory too.
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new JoistException(
          pattern + " is not a file, and not a glob: " + e.getDescription(), e);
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

  /** Takes a path of any file system. */
  public boolean matches(Path relative) {
    return matcher.matches(
        relative.getFileSystem() == FileSystems.getDefault()
            ? relative
            : Path.of(relative.toString()));
  }
}
