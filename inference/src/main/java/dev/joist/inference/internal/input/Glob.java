package dev.joist.inference.internal.input;

import dev.joist.inference.JoistException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/** A glob over relative paths. As in a shell, it finds hidden names only if it spells one. */
public final class Glob {
  private final PathMatcher matcher;
  private final String hiddenMarks;

  /** Compiles a pattern; names that start with one of {@code hiddenMarks} are hidden. */
  public Glob(String pattern, String hiddenMarks) {
    this.hiddenMarks = FileNames.hasNameStartingWith(hiddenMarks, pattern) ? "" : hiddenMarks;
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

  public boolean matches(Path relative) {
    return !FileNames.hasNameStartingWith(hiddenMarks, relative.toString())
        && matcher.matches(relative);
  }
}
