package dev.joist.core.source;

import static java.util.stream.Collectors.joining;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The globs of {@code --exclude}. A glob without a slash matches a file or directory of that name
 * at any depth of the input. A glob with a slash matches a path below an input directory, or from
 * the working directory. Everything below a directory that matches is excluded too.
 */
final class Exclusions {
  private final List<String> patterns;
  private final List<Glob> ofNames = new ArrayList<>();
  private final List<Glob> ofPaths = new ArrayList<>();
  private final List<Anchored> anchored = new ArrayList<>();

  /**
   * The location that each pattern names if it is taken literally, as a name that is pasted from a
   * report must be.
   */
  private final Set<String> literal = new HashSet<>();

  /** A glob of the paths below one directory, whose location ends in a slash. */
  private record Anchored(String directory, Glob below) {}

  Exclusions(List<String> patterns, Storage storage) throws IOException {
    this.patterns = patterns;
    for (String pattern : patterns) {
      String plain = pattern.replace(File.separatorChar, '/').replaceFirst("/+$", "");
      (plain.contains("/") ? ofPaths : ofNames).add(new Glob(plain.replaceFirst("^(\\./)+", "")));
      int wildcard = Glob.firstWildcard(plain);
      int split = plain.lastIndexOf('/', wildcard < 0 ? plain.length() : wildcard) + 1;
      if (split > 0) {
        String directory =
            storage.path(plain.substring(0, split)).location().replaceFirst("/?$", "/");
        anchored.add(new Anchored(directory, new Glob(plain.substring(split))));
      }
      if (!plain.isEmpty() && !plain.contains("*") && !plain.contains("?")) {
        literal.add(storage.path(plain).location());
      }
    }
  }

  /**
   * Returns whether a file or directory is excluded.
   *
   * @param relative the path below the input directory. Names above that do not count, or {@code
   *     --exclude tmp} would cover all of {@code /tmp/in}.
   * @param location supplies the path's {@link StoragePath#location}
   */
  boolean covers(String relative, Supplier<String> location) {
    return !patterns.isEmpty()
        && (Stream.of(relative.split("/", -1)).anyMatch(name -> matches(ofNames, name))
            || liesOn(ofPaths, relative)
            || coversLocation(location.get()));
  }

  /**
   * Returns whether a path that the user named is excluded. A shell or a hook may have expanded a
   * directory into such names.
   */
  boolean coversNamed(PathInfo named) {
    if (patterns.isEmpty()) {
      return false;
    }
    String shown =
        named.path().toString().replace(File.separatorChar, '/').replaceFirst("^(\\./)+", "");
    boolean isBelowHere =
        !named.isDirectory()
            && !new File(shown).isAbsolute()
            && !shown.startsWith("../")
            && !shown.contains(":/");
    return covers(isBelowHere ? shown : named.path().fileName(), named.path()::location);
  }

  /** Returns the globs, sorted, each after a line break and an exclamation mark. */
  @Override
  public String toString() {
    return patterns.stream().sorted().map(pattern -> "\n!" + pattern).collect(joining());
  }

  private boolean coversLocation(String location) {
    return literal.contains(location)
        || anchored.stream()
            .anyMatch(
                glob ->
                    location.startsWith(glob.directory)
                        && liesOn(
                            List.of(glob.below), location.substring(glob.directory.length())));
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
}
