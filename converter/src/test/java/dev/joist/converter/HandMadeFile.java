package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Puts a Parquet file together page by page, for the layouts and the damage that no writer on the
 * class path produces. The file has one row group, and all its columns have the same pages.
 */
final class HandMadeFile {
  private final List<SchemaElement> fields;
  private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private long entries;

  HandMadeFile(SchemaElement... leaves) {
    fields = List.of(leaves);
  }

  static SchemaElement leaf(String name, Type type, FieldRepetitionType repetition) {
    return new SchemaElement(name).setType(type).setRepetition_type(repetition);
  }

  /** Returns a file with one required byte string, which has this meaning. */
  static byte[] ofValue(ConvertedType meaning, byte[] value) {
    byte[] body =
        ByteBuffer.allocate(Integer.BYTES + value.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(value.length)
            .put(value)
            .array();
    return new HandMadeFile(
            leaf("v", Type.BYTE_ARRAY, FieldRepetitionType.REQUIRED).setConverted_type(meaning))
        .page(1, Encoding.PLAIN, body)
        .finish(1);
  }

  static byte[] hex(String bytes) {
    return HexFormat.of().parseHex(bytes.replace(" ", ""));
  }

  /** Returns a file that has these bytes between its magic bytes, with the footer's length. */
  static byte[] framed(byte[] pages, byte[] footer) {
    byte[] magic = "PAR1".getBytes(UTF_8);
    return ByteBuffer.allocate(pages.length + footer.length + 3 * Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(magic)
        .put(pages)
        .put(footer)
        .putInt(footer.length)
        .put(magic)
        .array();
  }

  HandMadeFile compressedWith(CompressionCodec other) {
    codec = other;
    return this;
  }

  HandMadeFile page(int count, Encoding encoding, byte[] body) {
    return page(count, encoding, body, header -> {});
  }

  /** Adds a data page of version 1, whose header the caller may change. */
  HandMadeFile page(int count, Encoding encoding, byte[] body, Consumer<PageHeader> change) {
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, body.length, body.length)
            .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
    change.accept(header);
    try {
      Util.writePageHeader(header, pages);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pages.writeBytes(body);
    entries += count;
    return this;
  }

  byte[] finish(long rows) {
    return finish(rows, footer -> {});
  }

  /** Returns the file, whose footer the caller may change. */
  byte[] finish(long rows, Consumer<FileMetaData> change) {
    List<SchemaElement> schema = new ArrayList<>(fields);
    schema.add(0, new SchemaElement("m").setNum_children(fields.size()));
    RowGroup group = new RowGroup(fields.stream().map(this::chunkOf).toList(), pages.size(), rows);
    FileMetaData footer = new FileMetaData(1, schema, rows, List.of(group));
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Util.writeFileMetaData(footer, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return framed(pages.toByteArray(), out.toByteArray());
  }

  private ColumnChunk chunkOf(SchemaElement leaf) {
    return new ColumnChunk(0)
        .setMeta_data(
            new ColumnMetaData(
                leaf.getType(),
                List.of(),
                List.of(leaf.getName()),
                codec,
                entries,
                pages.size(),
                pages.size(),
                Integer.BYTES));
  }
}
