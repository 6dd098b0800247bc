package dev.joist.converter.internal.arrange;

import dev.joist.converter.internal.spill.Buckets;
import dev.joist.converter.internal.spill.KeyFilter;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.Order;
import dev.joist.converter.key.OrderBytes;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Tape;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows to keep for each key: the <em>winners</em>. That is one row under a primary key,
 * and one record's rows under a parent key. The keys are spread over buckets by a hash, and then
 * compared in full, one bucket at a time.
 *
 * <p>A bucket has one <em>entry</em> for each row. An entry holds, in order: its total length, the
 * key's length, the kind of entry, the row number, the number of the group of rows that win
 * together, the key, and the {@link OrderBytes}.
 */
final class KeyDeduplicator implements ExistingKeys.BatchKeys, Closeable {
  private static final int BUCKETS = 1 << 10;
  private static final int KIND_AT = 2 * Integer.BYTES;
  private static final int ROW_AT = KIND_AT + 1;
  private static final int GROUP_AT = ROW_AT + Long.BYTES;
  private static final int KEY_AT = GROUP_AT + Long.BYTES;

  // The kinds of entry. RECORD and TOMBSTONE come from the input; a tombstone is a record that
  // deletes its key. STORED_ROW and STORED_DELETION come from the target table, and are added after
  // all the input's entries.
  private static final int RECORD = 0;
  private static final int TOMBSTONE = 1;
  private static final int STORED_ROW = 2;
  private static final int STORED_DELETION = 3;

  private final long seed = ThreadLocalRandom.current().nextLong();
  private final Buckets buckets;
  private final boolean keepsEarlier;
  private final ByteSink storedEntry = new ByteSink();
  private long records;
  private @Nullable KeyFilter filter;

  @SuppressWarnings("ArrayRecordComponent") // Candidates are never compared with equals.
  private record Candidate(
      int kind, long row, long group, byte[] key, byte[] order, @Nullable Candidate sibling) {
    static Candidate at(byte[] bytes, int at) {
      int orderAt = at + KEY_AT + Bytes.int32(bytes, at + Integer.BYTES);
      return new Candidate(
          bytes[at + KIND_AT],
          Bytes.word(bytes, at + ROW_AT),
          Bytes.word(bytes, at + GROUP_AT),
          Arrays.copyOfRange(bytes, at + KEY_AT, orderAt),
          Arrays.copyOfRange(bytes, orderAt, at + Bytes.int32(bytes, at)),
          /* sibling= */ null);
    }

    /** Returns this row together with the earlier ones of its group. */
    Candidate after(Candidate earlier) {
      return new Candidate(kind, row, group, key, order, earlier);
    }
  }

  /** The winning records of one bucket, and the table's stored rows that they replace or delete. */
  private record Outcome(Collection<Candidate> winners, List<Candidate> displaced) {}

  KeyDeduplicator(Buckets buckets, List<Order> order) {
    keepsEarlier = Order.keepsEarlier(order);
    this.buckets = buckets;
  }

  /**
   * Appends a record's bucket entry, with its primary key and order-by value, to {@code out}. Any
   * thread may call this.
   */
  static void write(
      Tape tape,
      int record,
      long row,
      long group,
      boolean tombstone,
      KeyBytes key,
      OrderBytes order,
      ByteSink out) {
    int start = start(tombstone ? TOMBSTONE : RECORD, row, group, out);
    key.write(tape, record, out);
    Bytes.putInt32(out.array(), start + Integer.BYTES, out.size() - start - KEY_AT);
    order.write(tape, record, out);
    Bytes.putInt32(out.array(), start, out.size() - start);
  }

  /**
   * Distributes entries that {@link #write} produced over the buckets. Entries must be added in
   * input order.
   */
  void add(ByteSink entries) throws IOException {
    for (int at = 0; at < entries.size(); at += Bytes.int32(entries.array(), at), records++) {
      addToBucket(entries.array(), at);
    }
  }

  /**
   * Returns the input rows to keep. No input row wins a key for which the target table has a row or
   * a deletion that beats it.
   */
  Winners find(Workers workers, ExistingKeys existingKeys) throws IOException {
    existingKeys.enter(this);
    filter = null;
    Winners winners = new Winners();
    TaskQueue<Outcome> finding = new TaskQueue<>(workers);
    TaskQueue.Taker<Outcome> keep =
        outcome -> {
          for (Candidate winner : outcome.winners) {
            if (!addRows(winner, winners)) {
              winners.addDeletion();
              existingKeys.noteDeletion(winner.key, winner.order);
            }
          }
          outcome.displaced.forEach(stored -> existingKeys.displace(stored.row));
        };
    for (int next = 0; next < buckets.count(); next++) {
      int bucket = next;
      finding.add(() -> find(bucket));
      finding.keepShort(keep);
    }
    finding.drain(keep);
    return winners;
  }

  @Override
  public long count() {
    return records;
  }

  @Override
  public void forEachKey(Consumer<ByteBuffer> taker) throws IOException {
    for (int bucket = 0; bucket < buckets.count(); bucket++) {
      forEachEntry(
          bucket,
          (bytes, at) ->
              taker.accept(
                  ByteBuffer.wrap(bytes, at + KEY_AT, Bytes.int32(bytes, at + Integer.BYTES))));
    }
  }

  @Override
  public boolean mayHave(ByteSink key) throws IOException {
    if (filter == null) {
      KeyFilter all = new KeyFilter(records);
      for (int bucket = 0; bucket < buckets.count(); bucket++) {
        forEachEntry(bucket, (bytes, at) -> all.add(hashOf(bytes, at)));
      }
      filter = all;
    }
    return filter.mayHave(Bytes.hash(key.array(), 0, key.size(), seed));
  }

  @Override
  public void enterRow(long number, ByteSink key, ByteSink order) throws IOException {
    enter(STORED_ROW, number, key, order);
  }

  @Override
  public void enterDeletion(ByteSink key, ByteSink order) throws IOException {
    enter(STORED_DELETION, 0, key, order);
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }

  private static int start(int kind, long row, long group, ByteSink out) {
    int start = out.size();
    out.writeWord(0);
    out.write(kind);
    out.writeWord(row);
    out.writeWord(group);
    return start;
  }

  private void enter(int kind, long row, ByteSink key, ByteSink order) throws IOException {
    storedEntry.resize(0);
    start(kind, row, row, storedEntry);
    storedEntry.writePadded(key.array(), 0, key.size());
    storedEntry.writePadded(order.array(), 0, order.size());
    Bytes.putInt32(storedEntry.array(), 0, storedEntry.size());
    Bytes.putInt32(storedEntry.array(), Integer.BYTES, key.size());
    addToBucket(storedEntry.array(), 0);
  }

  private void addToBucket(byte[] bytes, int at) throws IOException {
    buckets.append(hashOf(bytes, at) & (BUCKETS - 1), bytes, at, Bytes.int32(bytes, at));
  }

  private int hashOf(byte[] bytes, int at) {
    return Bytes.hash(bytes, at + KEY_AT, Bytes.int32(bytes, at + Integer.BYTES), seed);
  }

  private void forEachEntry(int bucket, ObjIntConsumer<byte[]> taker) throws IOException {
    buckets.read(
        bucket,
        block -> {
          for (int at = 0; at < block.size(); at += Bytes.int32(block.array(), at)) {
            taker.accept(block.array(), at);
          }
          buckets.recycle(block);
        });
  }

  private Outcome find(int bucket) throws IOException {
    Map<ByteBuffer, Candidate> best = new HashMap<>();
    List<Candidate> stored = new ArrayList<>();
    forEachEntry(
        bucket,
        (bytes, at) -> {
          Candidate entry = Candidate.at(bytes, at);
          if (entry.kind <= TOMBSTONE) {
            best.merge(ByteBuffer.wrap(entry.key), entry, this::winnerOf);
          } else {
            best.computeIfPresent(
                ByteBuffer.wrap(entry.key), (key, record) -> beats(entry, record) ? null : record);
            stored.add(entry);
          }
        });
    stored.removeIf(
        entry -> entry.kind != STORED_ROW || !best.containsKey(ByteBuffer.wrap(entry.key)));
    return new Outcome(best.values(), stored);
  }

  /** Adds the rows of a winning group, and returns false if it has only tombstones. */
  private static boolean addRows(Candidate last, Winners winners) {
    boolean hasRow = false;
    for (Candidate row = last; row != null; row = row.sibling) {
      if (row.kind == RECORD) {
        winners.add(row.row);
        hasRow = true;
      }
    }
    return hasRow;
  }

  private Candidate winnerOf(Candidate earlier, Candidate later) {
    return earlier.group == later.group
        ? later.after(earlier)
        : beats(earlier, later) ? earlier : later;
  }

  private boolean beats(Candidate earlier, Candidate later) {
    int byOrder = Arrays.compareUnsigned(earlier.order, later.order);
    return byOrder > 0 || (byOrder == 0 && keepsEarlier);
  }
}
