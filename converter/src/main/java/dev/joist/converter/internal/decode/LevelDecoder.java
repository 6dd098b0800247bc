package dev.joist.converter.internal.decode;

import java.util.Arrays;

/** Decodes the repetition levels or the definition levels of one data page, in order. */
interface LevelDecoder {
  /** The levels of a column whose highest level is 0. A page does not store these. */
  LevelDecoder ZEROS = (out, from, count) -> Arrays.fill(out, from, from + count, (byte) 0);

  /** Decodes the next {@code count} levels into an array, starting at index {@code from}. */
  void read(byte[] out, int from, int count);
}
