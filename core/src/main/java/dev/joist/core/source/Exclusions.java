package dev.joist.core.source;

import static java.util.stream.Collectors.joining;

import dev.joist.core.storage.StorageException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/**
 * The globs of {@code --exclude}. A glob without a slash matches a file or directory of that name
 * at any depth. A glob with a slash matches a whole path. Everything below a directory that matches
 * is excluded too.
 */
final class Exclusions {
  private final List<String> patterns;
  private final List<Glob> globs = new ArrayList<>();

  Exclusions(List<String> patterns) throws StorageException {
    this.patterns = patterns;
    for (String pattern : patterns) {
      String plain = normalized(pattern).replaceFirst("/+$", "");
      globs.add(new Glob(plain.contains("/") ? plain : "**/" + plain));
    }
  }

  /**
   * Returns whether a file or directory is excluded.
   *
   * @param relative the path below the input directory; empty for a path that the user named
   * @param shown the path as reports show it, which users paste
   */
  boolean covers(String relative, String shown) {
    if (globs.isEmpty()) {
      return false;
    }
    // The directories above the input do not count, or --exclude tmp would cover all of /tmp/in.
    String whole = normalized(shown.replace(File.separatorChar, '/'));
    int names = relative.split("/", -1).length;
    return matchesAnyEnd(relative, names) || matchesAnyEnd(whole, names);
  }

  /** Returns the globs, sorted, one per line. */
  @Override
  public String toString() {
    return patterns.stream().sorted().map(pattern -> "\n!" + pattern).collect(joining());
  }

  /** Returns whether a glob matches a path, or one of its directories among its last names. */
  private boolean matchesAnyEnd(String path, int names) {
    int end = path.length();
    for (int name = 0; name < names && end > 0; name++) {
      String start = path.substring(0, end);
      if (globs.stream().anyMatch(glob -> glob.matches(start))) {
        return true;
      }
      end = path.lastIndexOf('/', end - 1);
    }
    return false;
  }

  /** Removes a leading {@code ./}, and the second slash of a scheme, as a {@link Path} does. */
  private static String normalized(String path) {
    return path.replaceFirst("^(\\./)+", "").replace("://", ":/");
  }
}
