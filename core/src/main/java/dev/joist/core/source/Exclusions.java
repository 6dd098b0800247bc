package dev.joist.core.source;

import static java.util.stream.Collectors.joining;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The globs of {@code --exclude}. A glob without a slash matches a file or directory of that name
 * at any depth of the input. A glob with a slash matches a whole path. Everything below a directory
 * that matches is excluded too.
 */
final class Exclusions {
  private final List<String> patterns;
  private final List<Glob> ofNames = new ArrayList<>();
  private final List<Glob> ofPaths = new ArrayList<>();

  /**
   * The globs of paths that do not start with a wildcard. One that does could match a directory
   * above the input.
   */
  private final List<Glob> ofShownPaths = new ArrayList<>();

  Exclusions(List<String> patterns) throws StorageException {
    this.patterns = patterns;
    for (String pattern : patterns) {
      String plain = normalized(pattern).replaceFirst("/+$", "");
      Glob glob = new Glob(plain);
      (plain.contains("/") ? ofPaths : ofNames).add(glob);
      if (plain.contains("/") && !plain.startsWith("*")) {
        ofShownPaths.add(glob);
      }
    }
  }

  /**
   * Returns whether a file or directory is excluded.
   *
   * @param relative the path below the input directory. Names above that do not count, or {@code
   *     --exclude tmp} would cover all of {@code /tmp/in}.
   * @param shown the path as reports show it, which users paste
   */
  boolean covers(String relative, String shown) {
    return !patterns.isEmpty()
        && (Stream.of(relative.split("/", -1)).anyMatch(name -> matches(ofNames, name))
            || liesOn(ofPaths, relative)
            || liesOn(ofShownPaths, normalized(shown)));
  }

  /**
   * Returns whether a path that the user named is excluded. A shell or a hook may have expanded a
   * directory into such names.
   */
  boolean coversNamed(PathInfo named) {
    if (patterns.isEmpty()) {
      return false;
    }
    String shown = normalized(named.path().toString());
    boolean isBelowHere =
        !named.isDirectory()
            && !new File(shown).isAbsolute()
            && !shown.startsWith("../")
            && !shown.contains(":/");
    return covers(isBelowHere ? shown : named.path().fileName(), shown);
  }

  /** Returns the globs, sorted, each after a line break and an exclamation mark. */
  @Override
  public String toString() {
    return patterns.stream().sorted().map(pattern -> "\n!" + pattern).collect(joining());
  }

  /** Returns whether a glob matches a path, or one of the directories on it. */
  private static boolean liesOn(List<Glob> globs, String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (matches(globs, path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(List<Glob> globs, String path) {
    return !path.isEmpty() && globs.stream().anyMatch(glob -> glob.matches(path));
  }

  /** Removes a leading {@code ./}, and the second slash of a scheme, as a {@link Path} does. */
  private static String normalized(String path) {
    return path.replace(File.separatorChar, '/').replaceFirst("^(\\./)+", "").replace("://", ":/");
  }
}
