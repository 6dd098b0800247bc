package dev.joist.converter.internal.spill;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.TaskQueue;
import java.io.Closeable;
import java.io.IOException;

/**
 * Numbered lists of byte strings, called buckets. Entries are appended to the buckets in any order,
 * and read back one bucket at a time.
 */
public interface Buckets extends Closeable {
  /** Returns the number of buckets: the highest bucket number that has entries, plus one. */
  int count();

  long size(int bucket);

  void append(int bucket, byte[] bytes, int at, int length) throws IOException;

  /**
   * Passes the entries of a bucket to {@code taker} in order, in blocks that each hold whole
   * entries. Several threads may read at once.
   */
  void read(int bucket, TaskQueue.Taker<ByteSink> taker) throws IOException;

  /**
   * Takes back a block from {@link #read} that the caller has finished with, so that it can be
   * reused.
   */
  void recycle(ByteSink block);

  /**
   * Says that the buckets up to and including this one will not be read again, so that their disk
   * space can be freed.
   */
  void release(int bucket) throws IOException;
}
