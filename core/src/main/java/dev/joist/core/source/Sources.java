package dev.joist.core.source;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The result of expanding the files, directories and globs that a user named as input. It holds the
 * {@link Source}s to read, and the directories that were searched for them.
 *
 * @param all the sources to read, in order
 * @param passedOver how many files in the input's directories and archives were not chosen for
 *     reading
 * @param searched the directories that were listed
 * @param unread the input directories that contain visible (non-hidden) files, none of which was
 *     chosen for reading
 */
public record Sources(
    List<Source> all,
    int passedOver,
    Syntax syntax,
    List<Searched> searched,
    List<StoragePath> unread) {
  /**
   * A directory that was listed during the search for input files.
   *
   * @param takes tests whether a file would be read as input, given its path relative to the
   *     directory
   */
  public record Searched(StoragePath directory, Predicate<String> takes) {
    /**
     * Returns whether a glob matches any directory on a path such as {@code a/b/}, and would then
     * search the last one. A search does not enter a hidden directory, such as {@code _rejects}.
     */
    private boolean takesADirectoryOn(String path) {
      for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
        if (takes.test(path.substring(0, slash))
            && !FileChoice.isHidden(path.substring(slash + 1))) {
          return true;
        }
      }
      return false;
    }

    /**
     * Returns the path from this directory to {@code inner}, with a slash after each name, such as
     * {@code a/b/}. Returns no value if {@code inner} is neither this directory nor below it.
     */
    private Optional<String> pathTo(StoragePath inner) throws IOException {
      String above = directory.identity() + "/";
      String own = inner.identity() + "/";
      return own.startsWith(above) ? Optional.of(own.substring(above.length())) : Optional.empty();
    }
  }

  public static Sources of(Source source, Syntax syntax) {
    return of(List.of(source), syntax);
  }

  public static Sources of(List<Source> sources, Syntax syntax) {
    return new Sources(sources, 0, syntax, List.of(), List.of());
  }

  /**
   * Returns a note for a run's summary that says how many files in the input's directories and
   * archives were not chosen for reading. Returns empty if every file was chosen.
   */
  public Optional<String> note() {
    return passedOver == 0
        ? Optional.empty()
        : Optional.of(
            Words.count(passedOver, "other file")
                + " passed over; "
                + Option.INCLUDE.taking("GLOB")
                + " chooses which files to read");
  }

  /** Returns a copy in which {@code others} replaces the list of sources. */
  public Sources with(List<Source> others) {
    return new Sources(others, passedOver, syntax, searched, unread);
  }

  /** Returns a copy whose sources are read with another syntax. */
  public Sources with(Syntax other) {
    return new Sources(all, passedOver, other, searched, unread);
  }

  /** Returns the total stored size of the sources in bytes, or -1 if any source is a stream. */
  public long size() {
    long total = 0;
    for (Source source : all) {
      if (source.size() < 0) {
        return -1;
      }
      total += source.size();
    }
    return total;
  }

  /**
   * Throws if writing {@code output} would overwrite an input file. This covers an output that is
   * an input file, even under another name or through a link, and an output directory that contains
   * an input file.
   */
  public void checkNotAmong(StoragePath output) throws IOException {
    PathInfo old = output.stat().orElse(null);
    if (old == null) {
      return;
    }
    for (Source source : all) {
      StoragePath file = source.file().map(PathInfo::path).orElse(null);
      if (file != null && (old.isDirectory() ? file.isWithin(output) : file.isSameFile(output))) {
        throw new StorageException(
            output
                + (old.isDirectory() ? " holds" : " is also")
                + " an input, and an input is never overwritten");
      }
    }
  }

  /** Throws if a later run on the same input would read this output file as data. */
  public void checkNotRead(StoragePath output) throws IOException {
    for (Searched place : searched) {
      if (place
          .pathTo(output.parent())
          .filter(below -> place.takes().test(below + output.fileName()))
          .isPresent()) {
        throw readAsData(output);
      }
    }
  }

  /**
   * Throws if a later run on the same input would read the files of this output directory as data.
   *
   * @param directory the output directory, which need not exist yet
   * @param name a typical name of a file in that directory
   */
  public void checkNotRead(StoragePath directory, String name) throws IOException {
    for (Searched place : searched) {
      String below = place.pathTo(directory).orElse(null);
      // The next run reads the output files if an input glob matches either the files or a
      // directory that contains them, so test both.
      if (below != null && (place.takes().test(below + name) || place.takesADirectoryOn(below))) {
        throw readAsData(directory);
      }
    }
  }

  private static StorageException readAsData(StoragePath output) {
    return new StorageException(
        "the next run would read "
            + output
            + " as data; choose another directory, or a name that starts with _");
  }
}
