package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One recursive search of a directory for the paths that match a glob. */
final class Walk {
  private final Glob glob;
  private final Predicate<String> takes;
  private final Exclusions exclusions;
  private final List<Sources.Searched> searched;
  private final List<FoundPath> found = new ArrayList<>();

  /**
   * The canonical paths of the directory being listed and of its ancestors, used to detect symbolic
   * link cycles.
   */
  private final Set<String> ancestors = new HashSet<>();

  private Walk(
      Glob glob, Predicate<String> takes, Exclusions exclusions, List<Sources.Searched> searched) {
    this.exclusions = exclusions;
    this.glob = glob;
    this.takes = takes;
    this.searched = searched;
  }

  /**
   * Returns the files and directories below {@code root} that the glob matches, sorted by path.
   *
   * @param takes tests whether the caller would read a file, given its relative path. The predicate
   *     does not filter the result; it is only recorded with each directory in {@code searched}.
   * @param exclusions the directories not to enter. Excluded files are returned like any other.
   * @param searched receives each directory that is listed
   */
  static List<FoundPath> matches(
      StoragePath root,
      Glob glob,
      Predicate<String> takes,
      Exclusions exclusions,
      List<Sources.Searched> searched)
      throws IOException {
    Walk walk = new Walk(glob, takes, exclusions, searched);
    walk.visit(root, "", 0);
    return FoundPath.sorted(walk.found);
  }

  private void visit(StoragePath directory, String prefix, int level) throws IOException {
    String identity = directory.identity();
    ancestors.add(identity);
    searched.add(
        new Sources.Searched(
            directory,
            name ->
                takes.test(prefix + name)
                    && !exclusions.covers(prefix + name, () -> directory.location() + "/" + name)));
    for (FoundPath inner : list(directory, prefix, level)) {
      visit(inner.entry().path(), inner.relative() + "/", level + 1);
    }
    ancestors.remove(identity);
  }

  /**
   * Lists one directory and adds its matches to {@link #found}. Returns the subdirectories that
   * still have to be listed.
   */
  private List<FoundPath> list(StoragePath directory, String prefix, int level) throws IOException {
    List<FoundPath> inner = new ArrayList<>();
    try {
      boolean whole =
          directory.list(
              level == 0 ? glob.start() : "",
              glob.leadsThroughAll(level),
              (name, entry) -> offer(new FoundPath(prefix + name, entry), inner));
      return whole ? List.of() : inner;
    } catch (IOException e) {
      // Failing to list a hidden directory (such as .cache or _tmp) is not an error, since such
      // directories often deny access. This does not apply in an object store: it has no directory
      // permissions, so a failure there is a real error.
      if (FileChoice.isHidden(prefix) && directory.hasRealDirectories()) {
        return List.of();
      }
      throw StorageException.cannot("read " + directory, e);
    }
  }

  private void offer(FoundPath one, List<FoundPath> inner) throws IOException {
    // Skip a symbolic link to this directory or an ancestor. The search already covers the files
    // there.
    if (one.entry().link() && ancestors.contains(one.entry().path().identity())) {
      return;
    }
    if (glob.matches(one.relative())) {
      found.add(one);
    }
    if (one.entry().isDirectory()
        && glob.leadsThrough(one.relative())
        && !one.isAmong(exclusions)) {
      inner.add(one);
    }
  }
}
