package dev.joist.converter.arrange;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Tape;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds the record that wins each key. The keys are dealt into buckets by a hash, and then compared
 * whole, one bucket at a time.
 *
 * <p>An entry is its length, the length of its key, the number of its row, its key, and its order.
 */
final class Winners implements Closeable {
  private static final int BUCKETS = 1 << 10;
  private static final int ROW_AT = 2 * Integer.BYTES;
  private static final int KEY_AT = ROW_AT + Long.BYTES;

  private final long seed = ThreadLocalRandom.current().nextLong();
  private final Buckets buckets;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared as a whole.
  private record Best(long row, byte[] order) {}

  Winners(Buckets buckets) {
    this.buckets = buckets;
  }

  /** Appends the entry of a record, on any thread. */
  static void write(Tape tape, int record, long row, KeyBytes key, OrderBytes order, ByteSink out) {
    int start = out.size();
    out.writeWord(0);
    out.writeWord(row);
    key.write(tape, record, out);
    Bytes.putInt32(out.array(), start + Integer.BYTES, out.size() - start - KEY_AT);
    order.write(tape, record, out);
    Bytes.putInt32(out.array(), start, out.size() - start);
  }

  /** Adds the entries of the next records of the input. */
  void add(ByteSink entries) throws IOException {
    byte[] bytes = entries.array();
    for (int at = 0; at < entries.size(); at += Bytes.int32(bytes, at)) {
      int hash = Bytes.hash(bytes, at + KEY_AT, Bytes.int32(bytes, at + Integer.BYTES), seed);
      buckets.append(hash & (BUCKETS - 1), bytes, at, Bytes.int32(bytes, at));
    }
  }

  /** Returns, for each key, the row with the greatest order, and of those the last. */
  RowSet find(Workers workers) throws IOException {
    RowSet winners = new RowSet();
    TaskQueue<long[]> finding = new TaskQueue<>(workers);
    TaskQueue.Taker<long[]> keep = rows -> Arrays.stream(rows).forEach(winners::add);
    for (int next = 0; next < buckets.count(); next++) {
      int bucket = next;
      finding.add(() -> find(bucket));
      finding.keepShort(keep);
    }
    finding.drain(keep);
    return winners;
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }

  private long[] find(int bucket) throws IOException {
    Map<ByteBuffer, Best> best = new HashMap<>();
    buckets.read(
        bucket,
        block -> {
          byte[] bytes = block.array();
          for (int at = 0; at < block.size(); at += Bytes.int32(bytes, at)) {
            int orderAt = at + KEY_AT + Bytes.int32(bytes, at + Integer.BYTES);
            best.merge(
                ByteBuffer.wrap(Arrays.copyOfRange(bytes, at + KEY_AT, orderAt)),
                new Best(
                    Bytes.word(bytes, at + ROW_AT),
                    Arrays.copyOfRange(bytes, orderAt, at + Bytes.int32(bytes, at))),
                (earlier, later) ->
                    Arrays.compareUnsigned(earlier.order, later.order) > 0 ? earlier : later);
          }
          buckets.recycle(block);
        });
    return best.values().stream().mapToLong(Best::row).toArray();
  }
}
