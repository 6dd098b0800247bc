package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.affordable;
import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.shaded.org.apache.parquet.bytes.ByteBufferInputStream;
import dev.joist.shaded.org.apache.parquet.bytes.BytesUtils;
import dev.joist.shaded.org.apache.parquet.column.values.ValuesReader;
import dev.joist.shaded.org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import dev.joist.shaded.org.apache.parquet.column.values.bitpacking.Packer;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.DataPageHeader;
import dev.joist.shaded.org.apache.parquet.format.DataPageHeaderV2;
import dev.joist.shaded.org.apache.parquet.format.Encoding;
import dev.joist.shaded.org.apache.parquet.format.PageHeader;
import dev.joist.shaded.org.apache.parquet.format.PageType;
import java.io.IOException;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of one column chunk in order: verifies each page's checksum, decompresses it, and
 * sets up the decoders for its levels and values.
 */
final class Pages {
  private static final int LARGEST_HEADER = 16 << 20;

  private final ChunkBytes in;
  private final CompressionCodec codec;
  private final StoredLeaf leaf;
  private final DecoderMemory memory;
  private final ByteSink stored;
  private final ByteSink plain = new ByteSink();
  private @Nullable StoredDictionary dictionary;

  /** How many bytes the decoder of the current page's values holds, beside the page itself. */
  private long heldForValues;

  /**
   * A data page, whose decoders are valid until the next page is read.
   *
   * @param entries how many values the page has, nulls included
   */
  record DataPage(
      int entries, LevelDecoder repetitions, LevelDecoder definitions, ValueDecoder values) {}

  Pages(ChunkBytes in, CompressionCodec codec, StoredLeaf leaf, DecoderMemory memory) {
    this.in = in;
    this.codec = codec;
    this.leaf = leaf;
    this.memory = memory;
    stored = memory.stored;
  }

  /** Returns the chunk's dictionary, if it has one. Call this after the first data page is read. */
  Optional<StoredDictionary> dictionary() {
    return Optional.ofNullable(dictionary);
  }

  DataPage next() throws IOException {
    while (true) {
      check(in.remaining() > 0, "a column has fewer values than the footer says");
      int available = (int) Math.min(LARGEST_HEADER, in.remaining());
      PageHeader header = Thrift.read(new PageHeader(), in, available, "a page header");
      readStored(header);
      if (header.getType() == PageType.DATA_PAGE && header.isSetData_page_header()) {
        return version1(header.getData_page_header(), decompress(header, 0, codec, plain));
      } else if (header.getType() == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
        return version2(header);
      } else if (header.getType() == PageType.DICTIONARY_PAGE
          && header.isSetDictionary_page_header()) {
        int size = header.getDictionary_page_header().getNum_values();
        PageBody body = decompress(header, 0, codec, memory.dictionaryPage);
        dictionary = new StoredDictionary(body, size, leaf.physical(), memory);
      } else {
        check(header.getType() == PageType.INDEX_PAGE, "a page header is incomplete");
      }
    }
  }

  private void readStored(PageHeader header) throws IOException {
    int size = header.getCompressed_page_size();
    check(size <= in.remaining(), "a page is larger than its column");
    IOUtils.readFully(in, memory.reserve(stored, size), 0, size);
    stored.resize(size);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.array(), 0, size);
      check(header.getCrc() == (int) checksum.getValue(), "a page does not match its checksum");
    }
  }

  /** Decompresses the page just read. Its first {@code rawBytes} are not compressed. */
  private PageBody decompress(
      PageHeader header, long rawBytes, CompressionCodec with, ByteSink into) throws IOException {
    int size = affordable(header.getUncompressed_page_size());
    check(rawBytes <= Math.min(size, stored.size()), "a page's levels are larger than the page");
    int raw = (int) rawBytes;
    memory.reserve(into, size);
    into.write(stored.array(), 0, raw);
    if (size > raw) {
      Decompressors.Block compressed =
          new Decompressors.Block(stored.array(), raw, stored.size() - raw);
      Decompressors.decompress(with, compressed, size - raw, into);
    }
    return new PageBody(into);
  }

  private DataPage version1(DataPageHeader header, PageBody body) {
    int entries = header.getNum_values();
    LevelDecoder repetitions =
        levels(body, header.getRepetition_level_encoding(), leaf.repetition(), entries);
    LevelDecoder definitions =
        levels(body, header.getDefinition_level_encoding(), leaf.definition(), entries);
    return new DataPage(
        entries, repetitions, definitions, values(body, header.getEncoding(), entries));
  }

  private DataPage version2(PageHeader page) throws IOException {
    DataPageHeaderV2 header = page.getData_page_header_v2();
    int repetitionBytes = affordable(header.getRepetition_levels_byte_length());
    int definitionBytes = affordable(header.getDefinition_levels_byte_length());
    PageBody body =
        decompress(
            page,
            (long) repetitionBytes + definitionBytes,
            header.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED,
            plain);
    LevelDecoder repetitions = runsOfLevels(body, repetitionBytes, leaf.repetition());
    LevelDecoder definitions = runsOfLevels(body, definitionBytes, leaf.definition());
    int entries = header.getNum_values();
    return new DataPage(
        entries, repetitions, definitions, values(body, header.getEncoding(), entries));
  }

  private static LevelDecoder levels(PageBody body, Encoding encoding, int highest, int entries) {
    if (highest == 0) {
      return LevelDecoder.ZEROS;
    }
    if (encoding == Encoding.RLE) {
      return runsOfLevels(body, body.takeInt32(), highest);
    }
    check(encoding == Encoding.BIT_PACKED, "a page's levels have the encoding of values");
    ByteBufferInputStream bits = body.rest();
    long width = BytesUtils.getWidthFromMaxInt(highest);
    body.take((affordable(entries * width) + Byte.SIZE - 1) / Byte.SIZE);
    ValuesReader reader = new ByteBitPackingValuesReader(highest, Packer.BIG_ENDIAN);
    Uncheck.run(() -> reader.initFromPage(entries, bits));
    return (out, from, count) -> {
      for (int i = from; i < from + count; i++) {
        out[i] = (byte) reader.readInteger();
      }
    };
  }

  private static LevelDecoder runsOfLevels(PageBody body, int size, int highest) {
    RleDecoder runs = body.takeRuns(size, BytesUtils.getWidthFromMaxInt(highest));
    return highest == 0 ? LevelDecoder.ZEROS : runs;
  }

  private ValueDecoder values(PageBody body, Encoding encoding, int entries) {
    boolean hasIds = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    if (hasIds && dictionary != null) {
      return dictionary.decoderOf(body);
    }
    // A page that has only nulls may lack the header that its encoding would start with.
    if (hasIds || body.remaining() == 0) {
      return (count, out) -> check(count == 0, "a page lacks its values, or their dictionary");
    }
    memory.release(heldForValues);
    long before = memory.held();
    ValueDecoder decoder = ValueDecoders.of(encoding, body, leaf.physical(), entries, memory);
    heldForValues = memory.held() - before;
    return decoder;
  }
}
