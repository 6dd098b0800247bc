package dev.joist.converter.reader;

import static dev.joist.converter.internal.decode.UnreadableParquet.affordable;
import static dev.joist.converter.internal.decode.UnreadableParquet.check;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.converter.internal.decode.ChunkBytes;
import dev.joist.converter.internal.decode.ChunkDecoder;
import dev.joist.converter.internal.decode.DecoderMemory;
import dev.joist.converter.internal.decode.FileBytes;
import dev.joist.converter.internal.decode.Thrift;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Words;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.parquet.format.ColumnChunk;
import dev.joist.shaded.org.apache.parquet.format.ColumnMetaData;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.RowGroup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A Parquet file whose footer has been read. Any writer may have written the file, and it may be
 * damaged or hostile. A fault in the file is thrown as a {@link JoistException} that names the
 * file, and a failure of the storage as an {@link IOException}. The reader holds no open stream.
 */
public final class ParquetReader {
  private static final String MAGIC = "PAR1";
  private static final String MAGIC_OF_ENCRYPTED = "PARE";

  /** A file ends with the footer's length and the magic bytes. */
  private static final int TRAILER_BYTES = 8;

  private final String name;
  private final FileBytes bytes;
  private final boolean isRemote;
  private final FileMetaData footer;
  private final StoredField schema;

  /** Opens a file for a caller that reads all bytes from {@code start} to {@code end}. */
  public interface Opener {
    InputStream open(long start, long end) throws IOException;
  }

  private ParquetReader(String name, FileBytes bytes, boolean isRemote) throws IOException {
    this.name = name;
    this.bytes = bytes;
    this.isRemote = isRemote;
    footer = readFooter();
    schema = FooterSchema.parse(footer.getSchema());
    checkRowGroups();
  }

  public static ParquetReader open(StoragePath file, long size) throws IOException {
    return open(file.toString(), file::fetch, size, file.hasHighLatency());
  }

  /**
   * Reads the footer of a file that need not lie in a storage.
   *
   * @param isRemote whether each request for bytes is slow, as in an object store
   */
  public static ParquetReader open(String name, Opener opener, long size, boolean isRemote)
      throws IOException {
    try {
      return new ParquetReader(name, new FileBytes(opener::open, size), isRemote);
    } catch (UnreadableParquet e) {
      throw failure(name, e);
    } catch (OutOfMemoryError e) {
      throw failure(name, e);
    }
  }

  /** Returns the name by which messages refer to the file. */
  public String name() {
    return name;
  }

  /** Returns the root of the file's schema, which is a struct of the top-level fields. */
  public StoredField schema() {
    return schema;
  }

  /** Returns the size of the file in bytes. */
  public long size() {
    return bytes.size();
  }

  public long rows() {
    return footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  public int rowGroups() {
    return footer.getRow_groups().size();
  }

  /** Returns how the footer names the program that wrote the file; empty if it does not. */
  public String writer() {
    return Objects.toString(footer.getCreated_by(), "");
  }

  /** Returns what the footer says about a leaf column in one row group. */
  public ColumnMetaData chunk(int rowGroup, StoredField leaf) {
    return entryOf(rowGroup, leaf).getMeta_data();
  }

  /**
   * Returns the footer's entry for a leaf column in one row group, which also locates its page
   * indexes.
   */
  public ColumnChunk entryOf(int rowGroup, StoredField leaf) {
    return footer.getRow_groups().get(rowGroup).getColumns().get(leaf.column());
  }

  /** Returns a range of the file as it is stored. */
  public ByteBuffer bytes(long start, int length) throws IOException {
    if (start < 0 || length < 0 || length > bytes.size() - start) {
      throw failure(name, new UnreadableParquet("a column lies outside the file"));
    }
    return bytes.read(start, length);
  }

  /** Starts to read the file's rows into batches that have the projection's schema. */
  public BatchReader read(Projection projection, RowFilter filter) {
    try {
      return new BatchReader(this, new ReadPlan(schema, projection), filter);
    } catch (UnreadableParquet e) {
      throw failure(name, e);
    }
  }

  public long rowsIn(int rowGroup) {
    return footer.getRow_groups().get(rowGroup).getNum_rows();
  }

  /** Starts to decode some leaf columns of a row group that has rows. */
  List<ChunkDecoder> decode(int rowGroup, List<StoredField> leaves, DecoderMemory memory)
      throws IOException {
    List<ColumnMetaData> chunks = leaves.stream().map(leaf -> chunk(rowGroup, leaf)).toList();
    List<ChunkBytes> stored = ChunkBytes.open(bytes, chunks, isRemote);
    List<ChunkDecoder> decoders = new ArrayList<>();
    for (int i = 0; i < leaves.size(); i++) {
      decoders.add(new ChunkDecoder(stored.get(i), chunks.get(i), leaves.get(i).toLeaf(), memory));
    }
    return decoders;
  }

  static JoistException failure(String name, UnreadableParquet cause) {
    return new JoistException("cannot read " + name + ": " + cause.getMessage(), cause);
  }

  /**
   * Names the file whose reading filled the heap. The checks of sizes cannot rule that out, since
   * they do not know what else the heap holds.
   */
  static JoistException failure(String name, OutOfMemoryError cause) {
    return new JoistException(
        "cannot read "
            + name
            + ": the heap of "
            + Words.number(Runtime.getRuntime().maxMemory() >> 20)
            + " MB is full; the file is damaged, or needs a larger heap",
        cause);
  }

  private FileMetaData readFooter() throws IOException {
    long end = bytes.size() - TRAILER_BYTES;
    String lastBytes = magicAt(bytes.size() - MAGIC.length());
    if (lastBytes.equals(MAGIC_OF_ENCRYPTED)) {
      throw encrypted();
    }
    if (!lastBytes.equals(MAGIC) || end < MAGIC.length()) {
      throw new UnreadableParquet(
          magicAt(0).equals(MAGIC)
              ? "it has no footer, so it was cut short or is still being written"
              : bytes.size() == 0 ? "it is empty" : "it is not a Parquet file");
    }
    int length = bytes.read(end, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
    check(length > 0 && length <= end - MAGIC.length(), "its footer is larger than the file");
    ByteBuffer stored = bytes.read(end - length, affordable(length));
    InputStream in = new ByteArrayInputStream(stored.array(), stored.arrayOffset(), length);
    return Thrift.read(new FileMetaData(), in, length, "its footer");
  }

  private String magicAt(long offset) throws IOException {
    return bytes.size() < MAGIC.length()
        ? ""
        : US_ASCII.decode(bytes.read(offset, MAGIC.length())).toString();
  }

  private void checkRowGroups() {
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    List<StoredField> leaves =
        schema.withDescendants().filter(field -> field.type() != null).toList();
    long rows = 0;
    for (RowGroup group : footer.getRow_groups()) {
      rows += group.getNum_rows();
      check(group.getNum_rows() >= 0 && rows >= 0, "a row group has a wrong count of rows");
      check(
          group.getColumnsSize() == leaves.size(),
          "a row group does not have the schema's columns");
      for (StoredField leaf : leaves) {
        ColumnChunk chunk = group.getColumns().get(leaf.column());
        check(chunk.isSetMeta_data(), "a column has no metadata");
        check(
            chunk.getMeta_data().getType().name().equals(leaf.toLeaf().physical().name().name()),
            "a column does not have the schema's type");
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
          throw new UnreadableParquet("it only summarizes other files, which hold its rows");
        }
        long size = chunk.getMeta_data().getTotal_compressed_size();
        check(size >= 0 && size <= bytes.size(), "a column lies outside the file");
      }
    }
    // Some writers leave the file's own count at 0.
    check(
        footer.getNum_rows() == rows || footer.getNum_rows() == 0,
        "its row groups do not add up to its count of rows");
  }

  private static UnreadableParquet encrypted() {
    return new UnreadableParquet("it is encrypted, which Joist does not read");
  }
}
