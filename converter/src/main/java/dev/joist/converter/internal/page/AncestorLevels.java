package dev.joist.converter.internal.page;

import dev.joist.converter.column.Column;
import dev.joist.converter.column.Levels;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.internal.decode.Decompressors;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.PageHeader;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Supplies the repetition and definition levels of an all-null column, by deriving them from a
 * column that is already written. For example, the levels of an all-null {@code user.email} must
 * still tell the rows where {@code user} is null from those where only {@code email} is null. The
 * levels of the sibling column {@code user.id} have that information.
 */
public final class AncestorLevels implements ChunkEncoder.LevelSource {
  private final InputStream stored;
  private final Column written;
  private final CompressionCodec codec;
  private final int repetition;
  private final int definition;
  private long entriesLeft;

  /**
   * Creates a source that reads the data pages of {@code written} from {@code stored}. {@code
   * entries} is that column chunk's count of values, including nulls.
   */
  public AncestorLevels(
      InputStream stored,
      Column written,
      long entries,
      CompressionCodec codec,
      List<PathStep> ancestor) {
    this.stored = new BufferedInputStream(stored);
    this.written = written;
    this.codec = codec;
    entriesLeft = entries;
    repetition = PathStep.repetitionAt(ancestor);
    definition = PathStep.definitionAt(ancestor);
  }

  @Override
  public boolean nextPage(Levels levels) throws IOException {
    if (entriesLeft == 0) {
      return false;
    }
    PageHeader header = Util.readPageHeader(stored);
    byte[] body = stored.readNBytes(header.getCompressed_page_size());
    ByteSink plain = new ByteSink();
    Decompressors.decompress(
        codec,
        new Decompressors.Block(body, 0, body.length),
        header.getUncompressed_page_size(),
        plain);
    byte[] page = plain.array();
    boolean repeated = written.maxRepetition() > 0;
    RunLengthBitPackingHybridDecoder repetitions = decoder(page, 0, written.maxRepetition());
    RunLengthBitPackingHybridDecoder definitions =
        decoder(page, repeated ? Integer.BYTES + Bytes.int32(page, 0) : 0, written.maxDefinition());
    int entries = header.getData_page_header().getNum_values();
    entriesLeft -= entries;
    levels.resize(0);
    for (int i = 0; i < entries; i++) {
      int repeatsAt = repeated ? repetitions.readInt() : 0;
      int definedTo = definitions.readInt();
      if (repeatsAt <= repetition) {
        levels.add(repeatsAt, Math.min(definedTo, definition));
      }
    }
    return true;
  }

  private static RunLengthBitPackingHybridDecoder decoder(byte[] page, int at, int max) {
    InputStream runs = new ByteArrayInputStream(page, at + Integer.BYTES, Bytes.int32(page, at));
    return new RunLengthBitPackingHybridDecoder(RleEncoder.width(max), runs);
  }
}
