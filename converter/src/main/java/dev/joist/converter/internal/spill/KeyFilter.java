package dev.joist.converter.internal.spill;

/**
 * A Bloom filter of the hashes of keys. Each key sets two bits. Both lie in the same 64-bit word,
 * so a lookup reads one word.
 */
public final class KeyFilter {
  private static final int KEYS_PER_WORD = 4;
  private static final int MOST_WORDS = 1 << 22;

  private final long[] words;

  public KeyFilter(long keys) {
    words = new long[(int) Math.min(MOST_WORDS, 1 + keys / KEYS_PER_WORD)];
  }

  public void add(int hash) {
    words[wordOf(hash)] |= bitsOf(hash);
  }

  public boolean mayHave(int hash) {
    return (~words[wordOf(hash)] & bitsOf(hash)) == 0;
  }

  private int wordOf(int hash) {
    return (int) ((Integer.toUnsignedLong(hash) * words.length) >>> Integer.SIZE);
  }

  /**
   * Returns a mask with the two bits that the low 12 bits of the hash choose. Java uses only the
   * low six bits of a shift distance, so no masking is needed.
   */
  private static long bitsOf(int hash) {
    return (1L << hash) | (1L << (hash >>> 6));
  }
}
