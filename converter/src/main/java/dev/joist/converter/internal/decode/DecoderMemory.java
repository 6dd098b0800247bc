package dev.joist.converter.internal.decode;

import static dev.joist.converter.internal.decode.UnreadableParquet.affordable;

import dev.joist.converter.column.Ints;
import dev.joist.core.tape.ByteSink;

/**
 * Counts the memory that the decoders of one row group hold together, since many columns that each
 * fit in the heap can still fill it. It also has the buffers that the decoders use in turn.
 */
public final class DecoderMemory {
  /** A row is in memory about this often at once: as slices, in a batch, and as text or pages. */
  private static final int COPIES_OF_A_ROW = 3;

  /** A page as the file stores it. */
  final ByteSink stored = new ByteSink();

  /** A dictionary page, from its decompression until its values are copied out. */
  final ByteSink dictionaryPage = new ByteSink();

  final Ints ids = new Ints();

  private long held;
  private long batchBytes;
  private long batchLimit = Long.MAX_VALUE;

  /** Thrown when a batch would pass its limit. The decoders cannot be used after that. */
  public static final class BatchTooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /**
   * Starts to count the bytes of a batch that is to be given up if it has more than {@code limit}.
   */
  public void startBatch(long limit) {
    batchBytes = 0;
    batchLimit = Math.min(limit, UnreadableParquet.LARGEST_ALLOCATION / COPIES_OF_A_ROW);
  }

  /** Starts to count the bytes of a batch that only the size of the heap limits. */
  public void startBatch() {
    batchBytes = 0;
    batchLimit = Long.MAX_VALUE;
  }

  /** Returns about how many bytes have been decoded for the current batch. */
  public long batchBytes() {
    return batchBytes;
  }

  /** Counts bytes that are about to be decoded for the current batch. */
  void addToBatch(long bytes) {
    batchBytes += bytes;
    if (batchBytes > batchLimit) {
      throw new BatchTooLarge();
    }
    affordable(batchBytes * COPIES_OF_A_ROW);
  }

  long held() {
    return held;
  }

  /** Counts bytes that a decoder is about to take for its page or dictionary. */
  void hold(long bytes) {
    held = affordable(held + bytes);
  }

  void release(long bytes) {
    held -= bytes;
  }

  /** Empties a buffer, makes room in it for a size that the file states, and returns its array. */
  byte[] reserve(ByteSink buffer, int size) {
    hold(Math.max(0, affordable(size) - buffer.array().length));
    buffer.resize(0);
    return buffer.reserve(size);
  }
}
