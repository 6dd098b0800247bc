package dev.joist.converter.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.internal.page.ChunkSummary;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.Statistics;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the bytes of a Parquet file: column chunks, their page indexes, and the footer. Only one
 * thread at a time may add to it.
 */
final class ParquetFile {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private static final int COPY_BYTES = 4 << 20;

  private final OutputStream out;
  private final CompressionCodec codec;
  private volatile long size;

  ParquetFile(OutputStream stream, CompressionCodec codec) throws IOException {
    this.codec = codec;
    out = new BufferedOutputStream(stream, 1 << 16);
    out.write(MAGIC);
    size = MAGIC.length;
  }

  long size() {
    return size;
  }

  Map<Column, StoredChunk> add(Map<Column, EncodedChunk> chunks) throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Map.Entry<Column, EncodedChunk> chunk : chunks.entrySet()) {
      stored.put(chunk.getKey(), add(chunk.getValue()));
    }
    return stored;
  }

  StoredChunk add(EncodedChunk chunk) throws IOException {
    chunk.drainTo(out);
    return added(chunk.summary());
  }

  /** Copies a column chunk from another file to the end of this file. */
  StoredChunk copy(ScratchFile from, StoredChunk chunk) throws IOException {
    from.copyTo(out, chunk.offset(), chunk.end());
    return added(chunk.summary());
  }

  /**
   * Copies a column chunk, which starts at {@code offset} in a finished file, to the end of this
   * file.
   */
  StoredChunk copy(ParquetReader from, long offset, ChunkSummary chunk) throws IOException {
    for (long at = 0; at < chunk.storedBytes(); at += COPY_BYTES) {
      ByteBuffer block =
          from.bytes(offset + at, (int) Math.min(COPY_BYTES, chunk.storedBytes() - at));
      out.write(block.array(), block.arrayOffset(), block.remaining());
    }
    return added(chunk);
  }

  void flush() throws IOException {
    out.flush();
  }

  /**
   * Writes the page indexes and the footer. Every row group that has rows must have every column of
   * the schema.
   */
  FileSummary finish(Node schema, List<RowGroup> all) throws IOException {
    List<RowGroup> groups = all.stream().filter(group -> group.rows() > 0).toList();
    ByteSink tail = new ByteSink();
    FileMetaData footer = new Footer(schema, codec, size, tail).describe(groups);
    int indexes = tail.size();
    Util.writeFileMetaData(footer, tail);
    tail.writeInt32(tail.size() - indexes);
    tail.write(MAGIC);
    out.write(tail.array(), 0, tail.size());
    flush();
    Map<Column, List<Statistics>> statistics = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      statistics.put(
          column,
          groups.stream().map(group -> group.chunk(column).summary().statistics()).toList());
    }
    return new FileSummary(
        footer.getNum_rows(),
        size + tail.size(),
        statistics,
        groups.stream().map(RowGroup::rows).toList(),
        footer.getRow_groups().stream().map(group -> group.getFile_offset()).toList());
  }

  private StoredChunk added(ChunkSummary summary) {
    StoredChunk stored = new StoredChunk(size, summary);
    size = stored.end();
    return stored;
  }
}
