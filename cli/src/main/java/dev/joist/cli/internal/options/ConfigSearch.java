package dev.joist.cli.internal.options;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the {@code joist.yaml} that applies in a directory. */
final class ConfigSearch {
  private static final List<String> NAMES = List.of("joist.yaml", "joist.yml");

  /**
   * The names of the directory entries that mark the root of a version-control repository. Such an
   * entry need not be a directory: in a worktree or a submodule, {@code .git} is a file.
   */
  private static final List<String> REPOSITORY_MARKS = List.of(".git", ".hg", ".jj");

  private ConfigSearch() {}

  /**
   * Returns the nearest config file, looking in {@code directory} and then in its parents, up to
   * the root of its version-control repository. Outside a repository the parents are not searched,
   * because another user could have put a config file there.
   */
  static Optional<Path> from(Path directory) {
    Optional<Path> found = in(directory);
    Path above = directory;
    for (int levels = found.isPresent() ? 0 : levelsBelowRoot(directory);
        levels > 0 && found.isEmpty();
        levels--) {
      above = above.resolve("..");
      found = in(above);
    }
    return found;
  }

  private static Optional<Path> in(Path directory) {
    // If joist.yaml is a broken symbolic link, return it anyway, so that reading it fails the run.
    // Ignoring the link would silently skip the checks that the config file sets up.
    List<Path> files =
        NAMES.stream()
            .map(directory::resolve)
            .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
            .toList();
    if (files.size() > 1) {
      throw new JoistException(
          "there are both "
              + files.get(0)
              + " and "
              + files.get(1)
              + "; keep one, or name one with --config");
    }
    return files.stream().findFirst();
  }

  /**
   * Returns how many levels a directory lies below the root of its repository. Returns 0 if the
   * directory is not in a repository.
   */
  private static int levelsBelowRoot(Path directory) {
    try {
      int levels = 0;
      for (Path above = directory.toRealPath();
          above != null;
          above = above.getParent(), levels++) {
        if (REPOSITORY_MARKS.stream().map(above::resolve).anyMatch(Files::exists)) {
          return levels;
        }
      }
      return 0;
    } catch (IOException e) {
      throw JoistException.cannot("look for joist.yaml", e);
    }
  }
}
