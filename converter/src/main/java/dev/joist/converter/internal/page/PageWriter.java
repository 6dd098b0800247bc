package dev.joist.converter.internal.page;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.column.Levels;
import dev.joist.inference.spi.tape.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Compresses and frames the pages of one column chunk after another. */
final class PageWriter {
  private final Codec codec;
  private final ByteSink body = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final ByteSink header = new ByteSink();

  private List<byte[]> pages = new ArrayList<>();
  private long entries;
  private long storedBytes;
  private long plainBytes;
  private int dictionaryBytes;
  private int dictionaryDataPages;
  private int plainDataPages;

  PageWriter(Codec codec) {
    this.codec = codec;
  }

  /** Starts a data page with its levels, and returns the buffer for its values. */
  ByteSink startDataPage(Column column, Levels levels) {
    body.resize(0);
    if (column.maxRepetition() > 0) {
      Runs.writeLevels(levels.repetitions(), levels.size(), column.maxRepetition(), body);
    }
    Runs.writeLevels(levels.definitions(), levels.size(), column.maxDefinition(), body);
    return body;
  }

  void endDataPage(Levels levels, boolean dictionaryIds) throws IOException {
    Encoding encoding = dictionaryIds ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    PageHeader page = compress(PageType.DATA_PAGE, body);
    pages.add(
        frame(
            page.setData_page_header(
                new DataPageHeader(levels.size(), encoding, Encoding.RLE, Encoding.RLE))));
    entries += levels.size();
    dictionaryDataPages += dictionaryIds ? 1 : 0;
    plainDataPages += dictionaryIds ? 0 : 1;
  }

  /** Puts the dictionary before the data pages. */
  void addDictionaryPage(ByteSink values, int count) throws IOException {
    PageHeader page = compress(PageType.DICTIONARY_PAGE, values);
    pages.add(
        0, frame(page.setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN))));
    dictionaryBytes = pages.get(0).length;
  }

  /** Returns the chunk, and starts the next. */
  EncodedChunk finish(Extremes extremes, long values) {
    ChunkSummary summary =
        new ChunkSummary(
            entries,
            storedBytes,
            plainBytes,
            dictionaryBytes,
            dictionaryDataPages,
            plainDataPages,
            extremes.toStatistics(entries - values));
    EncodedChunk chunk = new EncodedChunk(pages, summary);
    pages = new ArrayList<>();
    entries = 0;
    storedBytes = 0;
    plainBytes = 0;
    dictionaryBytes = 0;
    dictionaryDataPages = 0;
    plainDataPages = 0;
    return chunk;
  }

  private PageHeader compress(PageType type, ByteSink contents) throws IOException {
    Compressors.compress(codec, contents, compressed);
    CRC32 checksum = new CRC32();
    checksum.update(compressed.array(), 0, compressed.size());
    return new PageHeader(type, contents.size(), compressed.size())
        .setCrc((int) checksum.getValue());
  }

  private byte[] frame(PageHeader page) throws IOException {
    header.resize(0);
    Util.writePageHeader(page, header);
    byte[] framed = new byte[header.size() + compressed.size()];
    System.arraycopy(compressed.array(), 0, framed, header.size(), compressed.size());
    System.arraycopy(header.array(), 0, framed, 0, header.size());
    storedBytes += framed.length;
    plainBytes += header.size() + page.getUncompressed_page_size();
    return framed;
  }
}
