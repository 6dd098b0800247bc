package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;

/**
 * The dictionary page of a column chunk: the distinct values that its data pages refer to by id.
 */
final class StoredDictionary {
  private final byte[] values;

  /** The offset of each value in {@link #values}, and then the offset after the last value. */
  private final int[] starts;

  private final DecoderMemory memory;
  private int longest;

  /** Decodes a dictionary page that claims to have {@code size} values. */
  StoredDictionary(PageBody page, int size, Physical physical, DecoderMemory memory) {
    check(
        size >= 0 && size <= (long) page.remaining() * Byte.SIZE, "a dictionary has a wrong size");
    this.memory = memory;
    memory.hold(Math.max(page.remaining(), size) + (long) size * Integer.BYTES);
    ByteSink plain = new ByteSink();
    ValueDecoders.plain(page, physical).read(size, plain);
    values = plain.array();
    starts = new int[size + 1];
    for (int id = 0; id < size; id++) {
      starts[id + 1] = physical.endOfValue(values, starts[id]);
      longest = Math.max(longest, starts[id + 1] - starts[id]);
    }
  }

  /** Returns how many bytes the longest value takes. */
  int longest() {
    return longest;
  }

  /** Returns how many bytes a value takes on average. */
  int average() {
    return starts[starts.length - 1] / Math.max(1, starts.length - 1);
  }

  /** Returns the decoder of a data page whose values are ids of this dictionary. */
  ValueDecoder decoderOf(PageBody page) {
    // A page of nulls may end before the byte that gives the width of an id.
    int width = page.remaining() == 0 ? 0 : page.array()[page.take(1)];
    RleDecoder runs = page.takeRuns(page.remaining(), width);
    return (count, out) -> {
      runs.read(memory.ids.resize(count), count);
      append(memory.ids.array(), count, out);
    };
  }

  private void append(int[] chosen, int count, ByteSink out) {
    long size = 0;
    for (int i = 0; i < count; i++) {
      int id = chosen[i];
      check(
          id >= 0 && id < starts.length - 1, "a page refers to a value that its dictionary lacks");
      size += starts[id + 1] - starts[id];
    }
    memory.addToBatch(size);
    byte[] into = out.reserve((int) size);
    for (int i = 0, at = out.size(); i < count; i++) {
      int start = starts[chosen[i]];
      int length = starts[chosen[i] + 1] - start;
      Bytes.copy(values, start, into, at, length);
      at += length;
    }
    out.resize(out.size() + (int) size);
  }
}
