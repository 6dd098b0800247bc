package dev.joist.inference.spi.tape;

import java.util.Arrays;

/** The records of one stretch of a tape: the first token of each, and its text in the source. */
public final class Records {
  private static final int STRIDE = 3;

  private int[] entries = new int[4 * STRIDE];
  private int count;

  public int count() {
    return count;
  }

  public int token(int record) {
    return entries[record * STRIDE];
  }

  public int start(int record) {
    return entries[record * STRIDE + 1];
  }

  public int end(int record) {
    return entries[record * STRIDE + 2];
  }

  public void add(int token, int start, int end) {
    int at = count++ * STRIDE;
    if (at == entries.length) {
      entries = Arrays.copyOf(entries, at * 4);
    }
    entries[at] = token;
    entries[at + 1] = start;
    entries[at + 2] = end;
  }

  /** Takes back every record from this one on. */
  public void truncate(int record) {
    count = record;
  }
}
