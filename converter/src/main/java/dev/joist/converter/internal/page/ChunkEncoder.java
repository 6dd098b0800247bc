package dev.joist.converter.internal.page;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.FieldBuffer;
import dev.joist.converter.column.Ints;
import dev.joist.converter.column.LevelBuilder;
import dev.joist.converter.column.Levels;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** Encodes column chunks, one after another, with the same working memory. */
public final class ChunkEncoder {
  /**
   * The target size of a data page. Rows are added to a page one whole {@link Batch} at a time,
   * until the page's values and levels reach this many bytes.
   */
  private static final int PAGE_BYTES = 1 << 20;

  /**
   * The target number of rows in a data page. Without a row limit, a column of small values would
   * fit in one page, and readers could not skip any part of it. A page ends only between batches of
   * rows, so it can exceed this count.
   */
  private static final int PAGE_ROWS = 20_000;

  private final CompressionCodec codec;
  private final Queue<byte[]> spareBlocks;
  private final ByteSink body = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final LevelBuilder levelBuilder = new LevelBuilder();
  private final Levels levels = new Levels();
  private final Dictionary dictionary = new Dictionary();
  private final Ints ids = new Ints();
  private final ByteSink booleans = new ByteSink();

  private boolean dictionaryPays;

  // The part of the dictionary that finished pages refer to. Only this part goes into the
  // dictionary page. The dictionary can be larger, because a page may add entries and then fall
  // back to PLAIN encoding.
  private int usedEntries;
  private int usedBytes;

  /**
   * Creates an encoder that holds its output in byte arrays taken from {@code spareBlocks}. The
   * arrays go back to that queue once the output is written.
   */
  public ChunkEncoder(CompressionCodec codec, Queue<byte[]> spareBlocks) {
    this.codec = codec;
    this.spareBlocks = spareBlocks;
  }

  /**
   * Encodes one column of some batches as a column chunk. Returns empty if the column's type has
   * changed since one of the batches was filled.
   */
  public Optional<EncodedChunk> encode(Column column, List<Batch> batches) throws IOException {
    List<FieldBuffer> buffers = new ArrayList<>();
    long values = 0;
    for (Batch batch : batches) {
      FieldBuffer buffer = batch.valuesOf(column);
      if (buffer == null) {
        return Optional.empty();
      }
      buffers.add(buffer);
      values += buffer.count();
    }
    PageWriter pages = new PageWriter(column.type(), codec, body, compressed, spareBlocks);
    dictionary.reset(column.physical(), values);
    dictionaryPays = Dictionary.suits(column.physical()) && values > 0;
    usedEntries = 0;
    for (int from = 0, to = 0; from < batches.size(); from = to) {
      levels.resize(0);
      int rows = 0;
      for (long bytes = 0;
          to < batches.size() && bytes + levels.size() < PAGE_BYTES && rows < PAGE_ROWS;
          to++) {
        rows += batches.get(to).rows();
        levelBuilder.append(batches.get(to), column, levels);
        bytes += buffers.get(to).values().size();
      }
      if (levels.size() > 0) {
        writePage(pages, column, buffers.subList(from, to), rows);
      }
    }
    if (usedEntries > 0) {
      dictionary.entries().resize(usedBytes);

      pages.addDictionaryPage(dictionary.entries(), usedEntries);
    }
    return Optional.of(pages.finish());
  }

  /** Encodes a column that has no values, from the levels of each of its pages. */
  public EncodedChunk encodeNulls(Column column, LevelSource source) throws IOException {
    PageWriter pages = new PageWriter(column.type(), codec, body, compressed, spareBlocks);
    while (source.nextPage(levels)) {
      pages.startDataPage(column, levels);
      pages.endDataPage(
          levels, levels.rows(), 0, new MinMax(column.type()), /* dictionaryIds= */ false);
    }
    return pages.finish();
  }

  /** Returns how many bytes the buffers for a page hold. */
  public long memory() {
    return (long) body.array().length + compressed.array().length;
  }

  /** Supplies repetition and definition levels, one page at a time. */
  public interface LevelSource {
    /** Replaces the levels with those of the next page; returns false if there is none. */
    boolean nextPage(Levels levels) throws IOException;
  }

  private void writePage(PageWriter pages, Column column, List<FieldBuffer> buffers, int rows)
      throws IOException {
    MinMax bounds = new MinMax(column.type());
    int values = 0;
    ByteSink page = pages.startDataPage(column, levels);
    ids.resize(0);
    for (FieldBuffer buffer : buffers) {
      values += buffer.count();
      dictionaryPays = dictionaryPays && dictionary.encode(buffer, ids);
    }
    // If the column has had only nulls so far, mark the page as PLAIN. A dictionary-encoded page
    // requires a dictionary page, and this chunk may end up without one.
    boolean dictionaryIds = dictionaryPays && dictionary.size() > 0;
    if (dictionaryIds) {
      usedEntries = dictionary.size();
      usedBytes = dictionary.entries().size();
      dictionary.addEachOnce(ids, bounds);
      RleEncoder.writeIds(ids, usedEntries - 1, page);
    } else if (column.physical().is(Physical.Name.BOOLEAN)) {
      booleans.resize(0);
      writePlain(buffers, bounds, booleans);
      RleEncoder.writeBits(booleans.array(), booleans.size(), page);
    } else {
      writePlain(buffers, bounds, page);
    }
    pages.endDataPage(levels, rows, values, bounds, dictionaryIds);
  }

  private static void writePlain(List<FieldBuffer> buffers, MinMax bounds, ByteSink out) {
    for (FieldBuffer buffer : buffers) {
      ByteSink values = buffer.values();
      out.write(values.array(), 0, values.size());
      bounds.add(values.array(), values.size());
    }
  }
}
