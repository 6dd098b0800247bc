package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One search below a directory. */
final class Walk {
  private final Glob glob;
  private final Predicate<String> takes;
  private final List<Sources.Searched> searched;
  private final List<Found> found = new ArrayList<>();

  /** The directories that it is in at the moment. */
  private final Set<String> above = new HashSet<>();

  private Walk(Glob glob, Predicate<String> takes, List<Sources.Searched> searched) {
    this.glob = glob;
    this.takes = takes;
    this.searched = searched;
  }

  /**
   * Returns, in order, what a glob matches below a directory. Each directory that it lists is added
   * to {@code searched}, as one of which the caller {@code takes} some paths.
   */
  static List<Found> matches(
      StoragePath root, Glob glob, Predicate<String> takes, List<Sources.Searched> searched)
      throws IOException {
    Walk walk = new Walk(glob, takes, searched);
    walk.visit(root, "", 0);
    walk.found.sort(Found.BY_NAME);
    return walk.found;
  }

  private void visit(StoragePath directory, String prefix, int level) throws IOException {
    String identity = directory.identity();
    above.add(identity);
    searched.add(new Sources.Searched(directory, name -> takes.test(prefix + name)));
    for (Found inner : list(directory, prefix, level)) {
      visit(inner.entry().path(), inner.relative() + "/", level + 1);
    }
    above.remove(identity);
  }

  /** Takes what a directory holds, and returns the directories that are still to be listed. */
  private List<Found> list(StoragePath directory, String prefix, int level) throws IOException {
    List<Found> inner = new ArrayList<>();
    try {
      boolean whole =
          directory.list(
              level == 0 ? glob.start() : "",
              glob.leadsThroughAll(level),
              (name, entry) -> offer(new Found(prefix + name, entry), inner));
      return whole ? List.of() : inner;
    } catch (IOException e) {
      // Nobody need be allowed into a hidden directory. But a store fails for other reasons.
      if (FileChoice.isHidden(prefix) && directory.hasRealDirectories()) {
        return List.of();
      }
      throw StorageException.cannot("read " + directory, e);
    }
  }

  private void offer(Found one, List<Found> inner) throws IOException {
    // A link back up the tree leads only to files that are listed already.
    if (one.entry().link() && above.contains(one.entry().path().identity())) {
      return;
    }
    if (glob.matches(one.relative())) {
      found.add(one);
    }
    if (one.entry().isDirectory() && glob.leadsThrough(one.relative())) {
      inner.add(one);
    }
  }
}
