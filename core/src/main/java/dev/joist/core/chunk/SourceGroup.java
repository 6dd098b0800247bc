package dev.joist.core.chunk;

import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import java.util.List;

/**
 * Consecutive sources that one {@link Cutter} reads: a single source, or small files that together
 * fill about one chunk. No chunk spans two groups, so several groups can be cut at once. The groups
 * follow from the sources' names and sizes alone.
 *
 * @param from the index of the first source
 * @param to the index after the last source
 */
record SourceGroup(List<Source> all, int from, int to) {
  /**
   * The most files in one group. Each file has a fixed cost, however small it is. Without this
   * limit, a chunk of thousands of tiny files would keep one worker busy for a long time.
   */
  private static final int MOST_FILES = 256;

  /** About how many times larger JSON is than its compressed form. */
  private static final int USUAL_COMPRESSION = 8;

  /** Returns the group that starts with the source at {@code from}. */
  static SourceGroup startingAt(int from, List<Source> all, int chunkBytes) {
    int to = from + 1;
    long bytes = expectedText(all.get(from));
    while (to < Math.min(all.size(), from + MOST_FILES)
        && mayShareAChunk(all.get(from), all.get(to))) {
      bytes += expectedText(all.get(to));
      if (bytes > chunkBytes) {
        break;
      }
      to++;
    }
    return new SourceGroup(all, from, to);
  }

  /**
   * Returns whether the sources lie in files. Others, such as a caller's stream, are read only by
   * the calling thread.
   */
  boolean isStored() {
    return all.get(from).file().isPresent();
  }

  /** Returns whether this group can be read while earlier groups are still being read. */
  boolean isIndependent() {
    for (Source source : all.subList(from, to)) {
      if (!source.isIndependent()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns about how much memory this group's chunks take if they are cut before its turn. A
   * compressed file gains from any head start, so its text counts for no more than {@code
   * mostText}.
   */
  long memory(long mostText) {
    long text = 0;

    for (Source source : all.subList(from, to)) {
      text += expectedText(source);
    }
    return FileNames.isCompressed(all.get(from).name()) ? Math.min(text, mostText) : text;
  }

  /** A stream stays alone, since its size is unknown in a first pass and known in a second. */
  private static boolean mayShareAChunk(Source first, Source next) {
    return first instanceof Source.OfBytes
        ? next instanceof Source.OfBytes
        : first.file().isPresent() && next.file().isPresent();
  }

  private static long expectedText(Source source) {
    return source.size() * (FileNames.isCompressed(source.name()) ? USUAL_COMPRESSION : 1);
  }
}
