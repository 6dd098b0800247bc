package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.Encoding;
import java.util.function.IntSupplier;

/**
 * Makes the decoder for a page's values, in each of <a
 * href="https://parquet.apache.org/docs/file-format/data-pages/encodings/">Parquet's encodings</a>
 * that needs no dictionary.
 */
final class ValueDecoders {
  private ValueDecoders() {}

  /** Returns the decoder of a page that has at most {@code most} values. */
  static ValueDecoder of(
      Encoding encoding, PageBody page, Physical physical, int most, DecoderMemory memory) {
    boolean isInteger = physical.is(Physical.Name.INT32) || physical.is(Physical.Name.INT64);
    boolean isBoolean = physical.is(Physical.Name.BOOLEAN);
    if (encoding == Encoding.PLAIN) {
      return plain(page, physical);
    } else if (encoding == Encoding.RLE && isBoolean) {
      return booleans(page.takeRuns(page.takeInt32(), 1));
    } else if (encoding == Encoding.DELTA_BINARY_PACKED && isInteger) {
      return integers(new Deltas(page, most, memory), physical);
    } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical.isByteString()) {
      return byteStrings(() -> 0, new Deltas(page, most, memory), page, physical, memory);
    } else if (encoding == Encoding.DELTA_BYTE_ARRAY && physical.isByteString()) {
      Deltas prefixes = new Deltas(page, most, memory);
      return byteStrings(
          () -> (int) prefixes.next(), new Deltas(page, most, memory), page, physical, memory);
    } else if (encoding == Encoding.BYTE_STREAM_SPLIT && physical.width() > 0 && !isBoolean) {
      return new SplitBytes(page, physical.width());
    }
    throw new UnreadableParquet(
        "it has "
            + physical.name()
            + " values in the encoding "
            + encoding
            + ", which Joist does not read");
  }

  /** Apart from booleans, PLAIN values are laid out as in memory, so they are copied in bulk. */
  static ValueDecoder plain(PageBody page, Physical physical) {
    if (physical.is(Physical.Name.BOOLEAN)) {
      int size = page.remaining();
      int start = page.take(size);
      return booleans(RleDecoder.ofPlainBits(page.array(), start, start + size));
    }
    return (count, out) -> {
      int start = page.position();
      page.take((long) count * physical.width());
      for (int i = 0; physical.width() == 0 && i < count; i++) {
        page.take(page.takeInt32());
      }
      out.write(page.array(), start, page.position() - start);
    };
  }

  private static ValueDecoder booleans(RleDecoder bits) {
    return (count, out) -> {
      bits.read(out.reserve(count), out.size(), count);
      out.resize(out.size() + count);
    };
  }

  private static ValueDecoder integers(Deltas deltas, Physical physical) {
    return (count, out) -> {
      for (int i = 0; i < count; i++) {
        physical.writeNumber(deltas.next(), out);
      }
    };
  }

  /** Decodes values that are each a prefix of the value before, and then some bytes of the page. */
  private static ValueDecoder byteStrings(
      IntSupplier prefixLengths,
      Deltas suffixLengths,
      PageBody page,
      Physical physical,
      DecoderMemory memory) {
    ByteSink value = new ByteSink();
    return (count, out) -> {
      for (int i = 0; i < count; i++) {
        int prefix = prefixLengths.getAsInt();
        int suffix = (int) suffixLengths.next();
        check(
            prefix >= 0 && prefix <= value.size(),
            "a value's prefix is longer than the value before");
        value.resize(prefix);
        value.write(page.array(), page.take(suffix), suffix);
        if (physical.width() == 0) {
          out.writeInt32(value.size());
        } else {
          check(
              value.size() == physical.width(), "a value does not have its column's fixed length");
        }
        memory.addToBatch(value.size());
        out.writePadded(value.array(), 0, value.size());
      }
    };
  }

  /**
   * Decodes BYTE_STREAM_SPLIT: the first bytes of all values, then their second bytes, and so on.
   */
  private static final class SplitBytes implements ValueDecoder {
    private final PageBody page;
    private final int width;
    private final int total;

    /** How many values have been read. */
    private int taken;

    SplitBytes(PageBody page, int width) {
      check(page.remaining() % width == 0, "a page ends within a value");
      this.page = page;
      this.width = width;
      total = page.remaining() / width;
    }

    @Override
    public void read(int count, ByteSink out) {
      check(count <= total - taken, "a page has fewer values than its header says");
      byte[] into = out.reserve(count * width);
      for (int part = 0; part < width; part++) {
        int from = page.position() + part * total + taken;
        for (int i = 0; i < count; i++) {
          into[out.size() + i * width + part] = page.array()[from + i];
        }
      }
      taken += count;
      out.resize(out.size() + count * width);
    }
  }
}
