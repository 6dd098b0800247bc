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
 * An input with its files looked up.
 *
 * @param all what to read, in order
 * @param passedOver how many files of its directories are not read
 * @param searched the directories that were looked in
 * @param unread the directories, named as input, that have visible files of which none is read
 */
public record Sources(
    List<Source> all,
    int passedOver,
    Syntax syntax,
    List<Searched> searched,
    List<StoragePath> unread) {
  /** A directory, and which names were taken from it. */
  public record Searched(StoragePath directory, Predicate<String> takes) {
    /**
     * Returns the way down to a directory, each name with its slash; empty if it lies elsewhere.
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

  /** Returns what a summary says of the files that were passed over. */
  public Optional<String> note() {
    return passedOver == 0
        ? Optional.empty()
        : Optional.of(
            Words.count(passedOver, "other file")
                + " passed over; "
                + Option.INCLUDE.taking("GLOB")
                + " chooses which files to read");
  }

  /** Returns the same lookup with other sources. */
  public Sources with(List<Source> others) {
    return new Sources(others, passedOver, syntax, searched, unread);
  }

  /** Returns the size of everything as stored, or -1 if a stream is among it. */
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

  /** Refuses an output that is one of the inputs, by whatever name or link, or that holds one. */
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

  /** Refuses a file to write that a second run on this input would read as data. */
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
   * Like {@link #checkNotRead}, for a directory, which need not exist yet, and a name that its
   * files are like.
   */
  public void checkNotRead(StoragePath directory, String name) throws IOException {
    for (Searched place : searched) {
      String below = place.pathTo(directory).orElse(null);
      // A glob takes a directory by its own name.
      if (below != null
          && (place.takes().test(below + name)
              || (!below.isEmpty() && place.takes().test(below.split("/", -1)[0])))) {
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
