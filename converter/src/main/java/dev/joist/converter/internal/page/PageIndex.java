package dev.joist.converter.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Ints;
import dev.joist.converter.column.LeafType;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Utf8;
import dev.joist.shaded.org.apache.parquet.format.BoundaryOrder;
import dev.joist.shaded.org.apache.parquet.format.ColumnIndex;
import dev.joist.shaded.org.apache.parquet.format.OffsetIndex;
import dev.joist.shaded.org.apache.parquet.format.PageLocation;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The column index and offset index of a column chunk. They give each page's bounds and position,
 * so that a reader can skip pages.
 */
public final class PageIndex {
  /**
   * The most bytes of a string that go into a page's bound. A longer string is truncated, so its
   * bound need not be a value of the page.
   */
  private static final int LONGEST_BOUND = 64;

  private final LeafType type;
  private final Ints sizes = new Ints();
  private final Ints rows = new Ints();
  private @Nullable ColumnIndex index =
      new ColumnIndex(
          new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), BoundaryOrder.ASCENDING);
  private byte[] encoded = new byte[0];

  PageIndex(LeafType type) {
    this.type = type;
  }

  /**
   * Returns the indexes of a chunk that is copied from another file, which has {@code rows} rows in
   * the chunk.
   */
  public static PageIndex copied(
      LeafType type, byte[] columnIndex, OffsetIndex offsets, long rows) {
    PageIndex copy = new PageIndex(type);
    copy.index = null;
    copy.encoded = columnIndex;
    List<PageLocation> pages = offsets.getPage_locations();
    for (int page = 0; page < pages.size(); page++) {
      long end = page + 1 < pages.size() ? pages.get(page + 1).getFirst_row_index() : rows;
      copy.sizes.add(pages.get(page).getCompressed_page_size());
      copy.rows.add(Math.toIntExact(end - pages.get(page).getFirst_row_index()));
    }
    return copy;
  }

  void add(int storedBytes, int rowCount, int nulls, boolean hasValues, MinMax bounds) {
    sizes.add(storedBytes);
    rows.add(rowCount);
    byte[] min = hasValues ? bounds.min() : new byte[0];
    byte[] max = hasValues ? bounds.max() : new byte[0];
    if (type.physical().isByteString()) {
      min = lowerBound(requireNonNull(min));
      max = upperBound(requireNonNull(max));
    }
    if (index == null || min == null || max == null) {
      // A column index needs valid bounds for every page, so one page without them drops the index.
      index = null;
      return;
    }
    index.addToNull_pages(!hasValues);
    index.addToNull_counts(nulls);
    index.addToMin_values(ByteBuffer.wrap(min));
    index.addToMax_values(ByteBuffer.wrap(max));
  }

  /**
   * Serializes the column index, after the last page is added. Every column chunk's index stays in
   * memory until the file's footer is written, and the serialized form is smaller.
   */
  void finish() throws IOException {
    if (index != null) {
      BoundaryOrder order =
          isSorted(index, 1)
              ? BoundaryOrder.ASCENDING
              : isSorted(index, -1) ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Util.writeColumnIndex(index.setBoundary_order(order), bytes);
      encoded = bytes.toByteArray();
      index = null;
    }
  }

  /** Appends the column index, if there is one. */
  public void writeColumnIndex(ByteSink out) {
    out.write(encoded);
  }

  /** Appends the offset index, given where in the file the first data page lies. */
  public void writeOffsetIndex(long offset, ByteSink out) throws IOException {
    List<PageLocation> pages = new ArrayList<>();
    long firstRow = 0;
    for (int page = 0; page < sizes.size(); page++) {
      pages.add(new PageLocation(offset, sizes.array()[page], firstRow));
      offset += sizes.array()[page];
      firstRow += rows.array()[page];
    }
    Util.writeOffsetIndex(new OffsetIndex(pages), out);
  }

  private boolean isSorted(ColumnIndex pages, int direction) {
    for (int page = 0, last = -1; page < sizes.size(); page++) {
      if (!pages.getNull_pages().get(page)) {
        for (List<ByteBuffer> bounds : List.of(pages.getMin_values(), pages.getMax_values())) {
          if (last >= 0
              && direction
                      * MinMax.compare(type, bounds.get(last).array(), bounds.get(page).array())
                  > 0) {
            return false;
          }
        }
        last = page;
      }
    }
    return true;
  }

  /**
   * Returns a lower bound for a value: the value itself if it is short, or else a prefix. Returns
   * null for a long value that is not valid text, since only text is shortened.
   */
  private byte @Nullable [] lowerBound(byte[] value) {
    if (value.length <= LONGEST_BOUND) {
      return value;
    }
    int length = LONGEST_BOUND;
    while (length > 0 && Utf8.isContinuation(value[length])) {
      length--;
    }
    boolean isText =
        (type.is(LeafType.Logical.STRING) || type.is(LeafType.Logical.JSON))
            && Utf8.firstInvalid(Arrays.copyOf(value, length + Bytes.PADDING), 0, length) < 0;
    return isText ? Arrays.copyOf(value, length) : null;
  }

  /**
   * Returns an upper bound for the text: the text itself if it is short, or else a prefix with its
   * last code point incremented. Returns null if there is no such prefix.
   */
  private byte @Nullable [] upperBound(byte[] text) {
    if (text.length <= LONGEST_BOUND) {
      return text;
    }
    byte[] prefix = lowerBound(text);
    int[] start = prefix == null ? new int[0] : new String(prefix, UTF_8).codePoints().toArray();
    for (int last = start.length - 1; last >= 0; last--) {
      if (start[last] < Character.MAX_CODE_POINT) {
        start[last] =
            start[last] + 1 == Character.MIN_SURROGATE
                ? Character.MAX_SURROGATE + 1
                : start[last] + 1;
        return new String(start, 0, last + 1).getBytes(UTF_8);
      }
    }
    return null;
  }
}
