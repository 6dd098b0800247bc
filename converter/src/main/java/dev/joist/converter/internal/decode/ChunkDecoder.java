package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.Levels;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import java.io.IOException;
import java.util.Arrays;

/**
 * Decodes one column chunk, some rows at a time. An <em>entry</em> is one pair of a repetition
 * level and a definition level. It stands for a value, a null or an empty list.
 */
public final class ChunkDecoder {
  private static final int LEVELS_AHEAD = 1 << 10;

  private final ColumnMetaData chunk;
  private final StoredLeaf leaf;
  private final DecoderMemory memory;
  private final Pages pages;
  private Pages.DataPage page;
  private long leftInChunk;
  private int leftInPage;

  // The repetition levels of the page's next entries, from `aheadAt` to `aheadEnd`. They are
  // decoded early, since only the level after a row shows where the row ends.
  private final byte[] ahead;
  private int aheadAt;
  private int aheadEnd;

  public ChunkDecoder(ChunkBytes bytes, ColumnMetaData chunk, StoredLeaf leaf, DecoderMemory memory)
      throws IOException {
    this.chunk = chunk;
    this.leaf = leaf;
    this.memory = memory;
    pages = new Pages(bytes, chunk.getCodec(), leaf, memory);
    ahead = new byte[leaf.repetition() > 0 ? LEVELS_AHEAD : 0];
    leftInChunk = chunk.getNum_values();
    page = nextPage();
  }

  /** Returns about how many bytes the chunk's values take once they are decoded. */
  public double likelyBytes() {
    return chunk.getTotal_uncompressed_size()
        + values() * pages.dictionary().map(StoredDictionary::average).orElse(0);
  }

  /**
   * Returns how many bytes the levels and values take if each value is the dictionary's longest.
   */
  public double worstBytes() {
    return chunk.getNum_values()
        + values() * pages.dictionary().map(StoredDictionary::longest).orElse(0);
  }

  /** Replaces the contents of {@code out} with the next rows. */
  public void read(int rows, ColumnSlice out) throws IOException {
    out.clear();
    if (leaf.repetition() == 0) {
      while (out.levels().size() < rows) {
        check(hasEntries(), "a column has fewer rows than its row group");
        take(Math.min(leftInPage, rows - out.levels().size()), out);
      }
      return;
    }
    int started = 0;
    while (hasEntries()) {
      if (aheadAt == aheadEnd) {
        aheadAt = 0;
        aheadEnd = Math.min(leftInPage, ahead.length);
        page.repetitions().read(ahead, 0, aheadEnd);
        checkLevels(ahead, 0, aheadEnd, leaf.repetition());
      }
      int end = aheadAt;
      for (; end < aheadEnd && (started < rows || ahead[end] != 0); end++) {
        started += ahead[end] == 0 ? 1 : 0;
      }
      int first = out.levels().size();
      take(end - aheadAt, out);
      System.arraycopy(ahead, aheadAt, out.levels().repetitions(), first, end - aheadAt);
      aheadAt = end;
      if (end < aheadEnd) {
        break;
      }
    }
    check(started == rows, "a column has fewer rows than its row group");
  }

  /** Checks that nothing is left, after the last row of the row group has been read. */
  public void checkEnded() {
    check(leftInChunk == 0, "a column has more rows than its row group");
  }

  private double values() {
    long nulls = chunk.isSetStatistics() ? chunk.getStatistics().getNull_count() : 0;
    return Math.max(0, chunk.getNum_values() - Math.max(0, nulls));
  }

  /** Returns whether the chunk has more entries. If so, the current page has the next of them. */
  private boolean hasEntries() throws IOException {
    while (leftInPage == 0 && leftInChunk > 0) {
      page = nextPage();
    }
    return leftInChunk > 0;
  }

  private Pages.DataPage nextPage() throws IOException {
    Pages.DataPage next = pages.next();
    leftInPage = next.entries();
    check(leftInPage >= 0 && leftInPage <= leftInChunk, "a page has more values than its column");
    return next;
  }

  /** Appends the page's next entries, with their values. Their repetition levels are left at 0. */
  private void take(int entries, ColumnSlice out) {
    Levels levels = out.levels();
    int first = levels.size();
    // Each entry of a list later takes up to two ints in a batch, for its place and its list's
    // start.
    memory.addToBatch(leaf.repetition() == 0 ? 0 : 2L * Integer.BYTES * entries);
    levels.resize(first + entries);
    Arrays.fill(levels.repetitions(), first, first + entries, (byte) 0);
    page.definitions().read(levels.definitions(), first, entries);
    checkLevels(levels.definitions(), first, first + entries, leaf.definition());
    long counted = memory.batchBytes() - out.values().size();
    page.values().read(levels.count(first, first + entries, leaf.definition()), out.values());
    // A decoder whose values can outgrow their page has counted them in advance. Count any others.
    memory.addToBatch(Math.max(0, counted + out.values().size() - memory.batchBytes()));
    leftInPage -= entries;
    leftInChunk -= entries;
  }

  private static void checkLevels(byte[] levels, int from, int to, int highest) {
    // Levels that use all the values of their bits, such as 0 to 3, cannot be too high.
    if (Integer.bitCount(highest + 1) > 1) {
      int room = 0;
      for (int i = from; i < to; i++) {
        room |= highest - levels[i];
      }
      check(room >= 0, "a page has a level that its column cannot have");
    }
  }
}
