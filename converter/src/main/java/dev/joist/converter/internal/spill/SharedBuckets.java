package dev.joist.converter.internal.spill;

import dev.joist.core.source.Spool;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.work.TaskQueue;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One limit of memory and one set of scratch files for the {@link Buckets} of all parts of a split
 * input.
 *
 * <p>A thousand parts with a thousand buckets each would spill a few bytes at a time. So all the
 * entries of one tenant go into a single bucket, each after its own bucket's number and its length.
 * They are sorted into buckets of their own only when they are read, one tenant after another.
 */
public final class SharedBuckets implements Closeable {
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final Spool.Room room;
  private final OwnBuckets shared;
  private final ByteSink entry = new ByteSink();
  private int tenants;

  public SharedBuckets(Spool.Room room, int mostHeld) {
    this.room = room;
    shared = new OwnBuckets(room, mostHeld);
  }

  /**
   * Returns new buckets, which may hold {@code mostHeld} bytes of their own while they are read.
   */
  public Buckets newTenant(int mostHeld) {
    return new Tenant(tenants++, mostHeld);
  }

  @Override
  public void close() throws IOException {
    shared.close();
  }

  private final class Tenant implements Buckets {
    private final int id;
    private final int mostHeld;
    private long[] sizes = {};
    private volatile @Nullable OwnBuckets sorted;

    Tenant(int id, int mostHeld) {
      this.id = id;
      this.mostHeld = mostHeld;
    }

    @Override
    public int count() {
      return sizes.length;
    }

    @Override
    public long size(int bucket) {
      return bucket < sizes.length ? sizes[bucket] : 0;
    }

    @Override
    public void append(int bucket, byte[] bytes, int at, int length) throws IOException {
      sizes = bucket < sizes.length ? sizes : Arrays.copyOf(sizes, bucket + 1);
      sizes[bucket] += length;
      OwnBuckets own = sorted;
      if (own != null) {
        own.append(bucket, bytes, at, length);
        return;
      }
      entry.resize(0);
      entry.writeInt32(bucket);
      entry.writeInt32(length);
      entry.write(bytes, at, length);
      shared.append(id, entry.array(), 0, entry.size());
    }

    @Override
    public void read(int bucket, TaskQueue.Taker<ByteSink> taker) throws IOException {
      if (size(bucket) == 0) {
        return;
      }
      if (count() == 1 && sorted == null) {
        shared.read(id, block -> taker.take(withoutHeaders(block)));
      } else {
        sorted().read(bucket, taker);
      }
    }

    @Override
    public void recycle(ByteSink block) {
      OwnBuckets own = sorted;
      (own == null ? shared : own).recycle(block);
    }

    @Override
    public void release(int bucket) throws IOException {
      OwnBuckets own = sorted;
      if (own != null) {
        own.release(bucket);
      }
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(sorted);
      sorted = null;
    }

    private synchronized OwnBuckets sorted() throws IOException {
      OwnBuckets known = sorted;
      if (known != null) {
        return known;
      }
      OwnBuckets own = new OwnBuckets(room, mostHeld);
      try {
        shared.read(
            id,
            block -> {
              byte[] bytes = block.array();
              for (int at = 0; at < block.size(); at += HEADER_BYTES + lengthAt(bytes, at)) {
                own.append(Bytes.int32(bytes, at), bytes, at + HEADER_BYTES, lengthAt(bytes, at));
              }
              shared.recycle(block);
            });
      } catch (IOException | RuntimeException e) {
        own.close();
        throw e;
      }
      sorted = own;
      return own;
    }
  }

  private static ByteSink withoutHeaders(ByteSink block) {
    byte[] bytes = block.array();
    int end = 0;
    for (int at = 0; at < block.size(); ) {
      int length = lengthAt(bytes, at);
      System.arraycopy(bytes, at + HEADER_BYTES, bytes, end, length);
      end += length;
      at += HEADER_BYTES + length;
    }
    block.resize(end);
    return block;
  }

  private static int lengthAt(byte[] bytes, int at) {
    return Bytes.int32(bytes, at + Integer.BYTES);
  }
}
