package dev.joist.s3;

import dev.joist.core.storage.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The body of one S3 request or response, held in blocks of 64 KiB. The blocks are pooled to reduce
 * garbage collection. A request lasts long enough for its blocks to be promoted to the old
 * generation, which would otherwise fill up with dead blocks.
 */
final class Buffer implements Body {
  private static final int BLOCK_BYTES = 1 << 16;

  /**
   * The pool of free blocks. The reference is soft, so the garbage collector can reclaim a pool
   * that goes unused.
   */
  private static SoftReference<Deque<byte[]>> spare = new SoftReference<>(null);

  private final List<byte[]> blocks = new ArrayList<>();
  private int size;

  @Override
  public long size() {
    return size;
  }

  /**
   * Appends at most {@code most} bytes from a stream. Returns false if the stream is at its end.
   */
  boolean readFrom(InputStream in, long most) throws IOException {
    if (size == blocks.size() * BLOCK_BYTES) {
      blocks.add(take());
    }
    int offset = size % BLOCK_BYTES;
    int count =
        in.read(blocks.get(size / BLOCK_BYTES), offset, (int) Math.min(most, BLOCK_BYTES - offset));
    size += Math.max(count, 0);
    return count >= 0;
  }

  @Override
  public InputStream open() {
    return new BlockInputStream() {
      private int position;

      @Override
      public int read(byte[] into, int at, int length) {
        if (position == size) {
          return length == 0 ? 0 : -1;
        }
        int offset = position % BLOCK_BYTES;
        int count = Math.min(Math.min(length, size - position), BLOCK_BYTES - offset);
        System.arraycopy(blocks.get(position / BLOCK_BYTES), offset, into, at, count);
        position += count;
        return count;
      }
    };
  }

  @Override
  public boolean isInMemory() {
    return true;
  }

  @Override
  public void release() {
    giveBack(blocks);
    blocks.clear();
  }

  private static synchronized byte[] take() {
    Deque<byte[]> blocks = spare.get();
    return blocks == null || blocks.isEmpty() ? new byte[BLOCK_BYTES] : blocks.pop();
  }

  private static synchronized void giveBack(List<byte[]> used) {
    Deque<byte[]> blocks = spare.get();
    if (blocks == null) {
      blocks = new ArrayDeque<>();
      spare = new SoftReference<>(blocks);
    }
    used.forEach(blocks::push);
  }
}
