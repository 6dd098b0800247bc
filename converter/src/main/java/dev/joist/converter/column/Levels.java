package dev.joist.converter.column;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.util.Arrays;

/** The repetition and definition levels of one page, a byte each. */
public final class Levels {
  private final ByteSink repetitions = new ByteSink();
  private final ByteSink definitions = new ByteSink();

  public byte[] repetitions() {
    return repetitions.array();
  }

  public byte[] definitions() {
    return definitions.array();
  }

  public int size() {
    return definitions.size();
  }

  /**
   * Returns how many rows the levels cover, which is the number of repetition levels that are 0.
   */
  public int rows() {
    int rows = 0;
    for (int i = 0; i < size(); i++) {
      rows += repetitions()[i] == 0 ? 1 : 0;
    }
    return rows;
  }

  /** Returns how many of the entries from {@code from} to {@code to} have this definition level. */
  public int count(int from, int to, int definition) {
    long wanted = definition * Bytes.EACH_BYTE;
    int count = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      // Levels are below 128, so adding 127 sets the high bit of exactly the bytes that differ.
      long differing = (Bytes.word(definitions(), at) ^ wanted) + ~Bytes.HIGH_BITS;
      count += Long.bitCount(~differing & Bytes.HIGH_BITS & Bytes.firstBytes(to - at));
    }
    return count;
  }

  /**
   * Sets the number of entries, each a repetition level and a definition level. Levels at indexes
   * below the new size are kept.
   */
  public void resize(int size) {
    int more = Math.max(0, size - size());
    repetitions.reserve(more);
    definitions.reserve(more);
    repetitions.resize(size);
    definitions.resize(size);
  }

  public void add(int repetition, int definition) {
    repetitions.write(repetition);
    definitions.write(definition);
  }

  void addAll(Levels other) {
    repetitions.write(other.repetitions(), 0, other.size());
    definitions.write(other.definitions(), 0, other.size());
  }

  /** Replaces the contents with {@code size} equal entries. */
  public void fill(int size, int repetition, int definition) {
    resize(size);
    Arrays.fill(repetitions(), 0, size, (byte) repetition);
    Arrays.fill(definitions(), 0, size, (byte) definition);
  }
}
