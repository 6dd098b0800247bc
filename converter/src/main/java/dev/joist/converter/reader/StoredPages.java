package dev.joist.converter.reader;

import dev.joist.converter.internal.page.Compressors;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.shaded.org.apache.parquet.bytes.BytesInput;
import dev.joist.shaded.org.apache.parquet.column.Encoding;
import dev.joist.shaded.org.apache.parquet.column.page.DataPage;
import dev.joist.shaded.org.apache.parquet.column.page.DataPageV1;
import dev.joist.shaded.org.apache.parquet.column.page.DataPageV2;
import dev.joist.shaded.org.apache.parquet.column.page.DictionaryPage;
import dev.joist.shaded.org.apache.parquet.column.page.PageReader;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.DataPageHeader;
import dev.joist.shaded.org.apache.parquet.format.DataPageHeaderV2;
import dev.joist.shaded.org.apache.parquet.format.DictionaryPageHeader;
import dev.joist.shaded.org.apache.parquet.format.PageHeader;
import dev.joist.shaded.org.apache.parquet.format.PageType;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Reads and decompresses the pages of a column chunk, for parquet-java's decoders. Any writer may
 * have written the chunk.
 */
final class StoredPages implements PageReader {
  private final InputStream in;
  private final ColumnMetaData chunk;
  private @Nullable PageHeader ahead;

  /** Creates a reader from a stream that is positioned at the chunk's first page. */
  public StoredPages(InputStream in, ColumnMetaData chunk) throws IOException {
    this.in = in;
    this.chunk = chunk;
    ahead = Util.readPageHeader(in);
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    PageHeader page = ahead;
    if (page == null || page.getType() != PageType.DICTIONARY_PAGE) {
      return null;
    }
    ahead = null;
    DictionaryPageHeader header = page.getDictionary_page_header();
    return Uncheck.get(
        () ->
            new DictionaryPage(
                plain(body(page)), header.getNum_values(), encoding(header.getEncoding())));
  }

  @Override
  public DataPage readPage() {
    return Uncheck.get(this::nextPage);
  }

  private DataPage nextPage() throws IOException {
    PageHeader page = ahead != null ? ahead : Util.readPageHeader(in);
    ahead = null;
    byte[] body = body(page);
    if (page.getType() == PageType.DATA_PAGE) {
      DataPageHeader header = page.getData_page_header();
      return new DataPageV1(
          plain(body),
          header.getNum_values(),
          page.getUncompressed_page_size(),
          null,
          encoding(header.getRepetition_level_encoding()),
          encoding(header.getDefinition_level_encoding()),
          encoding(header.getEncoding()));
    }
    // In a version 2 data page, the repetition and definition levels come first and are never
    // compressed.
    DataPageHeaderV2 header = page.getData_page_header_v2();
    int repetitions = header.getRepetition_levels_byte_length();
    int definitions = header.getDefinition_levels_byte_length();
    byte[] values = Arrays.copyOfRange(body, repetitions + definitions, body.length);
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        header.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, definitions),
        encoding(header.getEncoding()),
        header.isIs_compressed() && values.length > 0 ? plain(values) : BytesInput.from(values),
        null);
  }

  private byte[] body(PageHeader page) throws IOException {
    byte[] body = IOUtils.readFully(in, page.getCompressed_page_size());
    CRC32 checksum = new CRC32();
    checksum.update(body);
    if (page.isSetCrc() && page.getCrc() != (int) checksum.getValue()) {
      throw new IOException("a page does not match its checksum");
    }
    return body;
  }

  private BytesInput plain(byte[] stored) throws IOException {
    return BytesInput.from(Compressors.decompress(chunk.getCodec(), stored));
  }

  private static Encoding encoding(dev.joist.shaded.org.apache.parquet.format.Encoding encoding) {
    return Encoding.valueOf(encoding.name());
  }
}
