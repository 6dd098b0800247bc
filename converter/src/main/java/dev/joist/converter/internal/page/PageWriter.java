package dev.joist.converter.internal.page;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.Levels;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.DataPageHeader;
import dev.joist.shaded.org.apache.parquet.format.DictionaryPageHeader;
import dev.joist.shaded.org.apache.parquet.format.Encoding;
import dev.joist.shaded.org.apache.parquet.format.PageHeader;
import dev.joist.shaded.org.apache.parquet.format.PageType;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.IOException;
import java.util.Queue;
import java.util.zip.CRC32;

/** Compresses the pages of one column chunk, and gives each its page header. */
final class PageWriter {
  private final CompressionCodec codec;
  private final ByteSink body;
  private final ByteSink compressed;
  private final ByteSink header = new ByteSink();

  private final Blocks dictionaryPage;
  private final Blocks dataPages;
  private long entries;

  private long plainBytes;

  private int dictionaryDataPages;
  private int plainDataPages;
  private long values;
  private boolean lastPageShrank;
  private final MinMax bounds;
  private final PageIndex index;

  /**
   * Starts a column chunk. {@code body} and {@code compressed} are working buffers, which the
   * caller reuses from chunk to chunk.
   */
  PageWriter(
      LeafType type,
      CompressionCodec codec,
      ByteSink body,
      ByteSink compressed,
      Queue<byte[]> spareBlocks) {
    this.codec = codec;
    this.body = body;
    this.compressed = compressed;
    bounds = new MinMax(type);
    index = new PageIndex(type);

    dictionaryPage = new Blocks(spareBlocks);
    dataPages = new Blocks(spareBlocks);
  }

  /** Starts a data page with its levels, and returns the buffer for its values. */
  ByteSink startDataPage(Column column, Levels levels) {
    body.resize(0);
    if (column.maxRepetition() > 0) {
      RleEncoder.writeLevels(levels.repetitions(), levels.size(), column.maxRepetition(), body);
    }
    if (column.maxDefinition() > 0) {
      RleEncoder.writeLevels(levels.definitions(), levels.size(), column.maxDefinition(), body);
    }
    return body;
  }

  void endDataPage(
      Levels levels, int rows, int valueCount, MinMax pageBounds, boolean dictionaryIds)
      throws IOException {
    long start = dataPages.size();
    Encoding encoding = dictionaryIds ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    PageHeader page = compress(PageType.DATA_PAGE, body);
    frame(
        page.setData_page_header(
            new DataPageHeader(levels.size(), encoding, Encoding.RLE, Encoding.RLE)),
        dataPages);
    index.add(
        (int) (dataPages.size() - start),
        rows,
        levels.size() - valueCount,
        valueCount > 0,
        pageBounds);
    bounds.add(pageBounds);
    values += valueCount;
    entries += levels.size();
    dictionaryDataPages += dictionaryIds ? 1 : 0;
    plainDataPages += dictionaryIds ? 0 : 1;
  }

  void addDictionaryPage(ByteSink distinct, int count) throws IOException {
    PageHeader page = compress(PageType.DICTIONARY_PAGE, distinct);
    frame(
        page.setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN)),
        dictionaryPage);
  }

  EncodedChunk finish() throws IOException {
    index.finish();
    ChunkSummary summary =
        new ChunkSummary(
            entries,
            dictionaryPage.size() + dataPages.size(),
            plainBytes,
            (int) dictionaryPage.size(),
            dictionaryDataPages,
            plainDataPages,
            bounds.toStatistics(entries - values),
            index);
    return new EncodedChunk(dictionaryPage, dataPages, summary);
  }

  private PageHeader compress(PageType type, ByteSink contents) throws IOException {
    Compressors.compress(codec, contents, type == PageType.DATA_PAGE && lastPageShrank, compressed);
    lastPageShrank = Compressors.shrank(contents.size(), compressed.size());
    CRC32 checksum = new CRC32();
    checksum.update(compressed.array(), 0, compressed.size());
    return new PageHeader(type, contents.size(), compressed.size())
        .setCrc((int) checksum.getValue());
  }

  private void frame(PageHeader page, Blocks out) throws IOException {
    header.resize(0);
    Util.writePageHeader(page, header);
    out.add(header);
    out.add(compressed);
    plainBytes += header.size() + page.getUncompressed_page_size();
  }
}
