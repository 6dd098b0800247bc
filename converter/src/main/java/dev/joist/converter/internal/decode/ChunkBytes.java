package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The stored bytes of one column chunk, of which one window at a time is in memory. */
public final class ChunkBytes extends BlockInputStream {
  private static final int LOCAL_WINDOW = 1 << 18;
  private static final int REMOTE_WINDOW = 4 << 20;
  private static final int SMALLEST_WINDOW = 1 << 12;

  /** About the most bytes that the windows of one row group take together. */
  private static final int ALL_WINDOWS = 64 << 20;

  private final FileBytes file;
  private final long end;
  private final int windowBytes;
  private ByteBuffer window = ByteBuffer.allocate(0);

  /** The offset in the file of the first byte after the window. */
  private long next;

  private ChunkBytes(FileBytes file, ColumnMetaData chunk, int windowBytes) {
    this.file = file;
    this.windowBytes = windowBytes;
    // Some writers give an offset of 0 for a dictionary or for data pages that a chunk lacks.
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    next = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    long size = chunk.getTotal_compressed_size();
    check(next >= 0 && size >= 0 && size <= file.size() - next, "a column lies outside the file");
    end = next + size;
  }

  /**
   * Opens chunks of one row group. Small chunks that lie close together are read with one request.
   *
   * @param isRemote whether requests are slow, so that fewer and larger ones are better
   */
  public static List<ChunkBytes> open(FileBytes file, List<ColumnMetaData> chunks, boolean isRemote)
      throws IOException {
    int windowBytes = windowFor(chunks, isRemote ? REMOTE_WINDOW : LOCAL_WINDOW);
    List<ChunkBytes> opened =
        chunks.stream().map(chunk -> new ChunkBytes(file, chunk, windowBytes)).toList();
    List<ChunkBytes> together = new ArrayList<>();
    for (ChunkBytes chunk :
        opened.stream().sorted(Comparator.comparingLong(each -> each.next)).toList()) {
      if (!together.isEmpty() && chunk.end - together.get(0).next > windowBytes) {
        readTogether(file, together);
      }
      if (chunk.remaining() <= windowBytes) {
        together.add(chunk);
      }
    }
    readTogether(file, together);
    return opened;
  }

  long remaining() {
    return end - next + window.remaining();
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (!window.hasRemaining() && next < end) {
      window = file.read(next, (int) Math.min(Math.max(windowBytes, length), end - next));
      next += window.remaining();
    }
    int count = Math.min(length, window.remaining());
    window.get(into, at, count);
    if (!window.hasRemaining()) {
      // The window may be as large as a page, and the column may not need another for a long time.
      window = ByteBuffer.allocate(0);
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  /** Returns the usual size of a window, or a smaller one for a row group of many large chunks. */
  private static int windowFor(List<ColumnMetaData> chunks, int usual) {
    long all =
        chunks.stream().mapToLong(chunk -> Math.min(usual, chunk.getTotal_compressed_size())).sum();
    return all <= ALL_WINDOWS
        ? usual
        : Math.max(SMALLEST_WINDOW, Math.min(usual, ALL_WINDOWS / chunks.size()));
  }

  /**
   * Reads the whole of each chunk in a list that is sorted by offset, and then empties the list.
   */
  private static void readTogether(FileBytes file, List<ChunkBytes> chunks) throws IOException {
    if (!chunks.isEmpty()) {
      long start = chunks.get(0).next;
      long last = chunks.stream().mapToLong(chunk -> chunk.end).max().orElseThrow();
      ByteBuffer all = file.read(start, (int) (last - start));
      for (ChunkBytes chunk : chunks) {
        chunk.window = all.slice((int) (chunk.next - start), (int) (chunk.end - chunk.next));
        chunk.next = chunk.end;
      }
      chunks.clear();
    }
  }
}
