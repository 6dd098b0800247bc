package dev.joist.converter.internal.decode;

import dev.joist.core.text.Words;

/**
 * Thrown when a Parquet file is damaged, or uses a feature that Joist does not read. The message is
 * the part that follows "cannot read FILE: ".
 */
public final class UnreadableParquet extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The most bytes that a file may ask for at once. */
  static final long LARGEST_ALLOCATION =
      Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / 2);

  public UnreadableParquet(String cause) {
    super(cause);
  }

  public static UnreadableParquet damaged(String detail) {
    return new UnreadableParquet("it is damaged: " + detail);
  }

  /** Throws, with the given detail of the damage, unless a condition holds. */
  public static void check(boolean holds, String detail) {
    if (!holds) {
      throw damaged(detail);
    }
  }

  /** Returns a size that a file states, once it is known to fit in the heap. */
  public static int affordable(long bytes) {
    check(bytes >= 0, "a size is negative");
    if (bytes > LARGEST_ALLOCATION) {
      throw new UnreadableParquet(
          "it needs "
              + Words.number(bytes >> 20)
              + " MB of memory at once, and a file may take "
              + Words.number(LARGEST_ALLOCATION >> 20)
              + " MB; it is damaged, or needs a larger heap");
    }
    return (int) bytes;
  }
}
