package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.shaded.org.apache.parquet.bytes.ByteBufferInputStream;
import dev.joist.shaded.org.apache.parquet.bytes.BytesUtils;
import dev.joist.shaded.org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import dev.joist.shaded.org.apache.parquet.io.ParquetDecodingException;
import java.io.IOException;

/** A sequence of integers in the encoding DELTA_BINARY_PACKED, decoded by parquet-column. */
final class Deltas {
  /** The most values in a block that is taken for sound. Writers use from 128 to 2,048. */
  private static final int LARGEST_BLOCK = 1 << 20;

  private final DeltaBinaryPackingValuesReader reader = new DeltaBinaryPackingValuesReader();
  private int left;

  /** Takes the sequence from a page that has at most {@code most} values. */
  Deltas(PageBody page, int most, DecoderMemory memory) {
    try {
      // parquet-column takes memory for whatever the sequence's header says, so check that first.
      ByteBufferInputStream header = page.rest();
      int blockValues = BytesUtils.readUnsignedVarInt(header);
      int miniblocks = BytesUtils.readUnsignedVarInt(header);
      left = BytesUtils.readUnsignedVarInt(header);
      check(
          miniblocks > 0
              && miniblocks <= blockValues
              && blockValues <= LARGEST_BLOCK
              && left >= 0
              && left <= most,
          "a page of deltas has a wrong header");
      memory.hold(((long) left + blockValues) * Long.BYTES);
      ByteBufferInputStream in = page.rest();
      reader.initFromPage(left, in);
      page.take(in.position());
    } catch (IOException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | ParquetDecodingException e) {
      throw UnreadableParquet.damaged("a page of deltas cannot be decoded");
    }
  }

  /** Returns the next integer. Of a 32-bit integer, only the low 32 bits count. */
  long next() {
    check(left-- > 0, "a page has fewer values than its header says");
    return reader.readLong();
  }
}
