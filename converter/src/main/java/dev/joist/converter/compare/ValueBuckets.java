package dev.joist.converter.compare;

import dev.joist.converter.internal.spill.Buckets;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries ({@link ValueEntry}) of some fields, spread over buckets so that equal values share a
 * bucket. One thread adds entries, and then any number may read them.
 */
public final class ValueBuckets implements Values, Closeable {
  static final int BITS = 8;

  /** How many buckets there are. */
  public static final int COUNT = 1 << BITS;

  private final int fields;
  private final Workspace workspace;
  private final Buckets buckets;
  private final @Nullable LongPredicate isCounted;

  public ValueBuckets(int fields, Workspace workspace) {
    this(fields, workspace, workspace.buckets().apply(workspace.memory()), null);
  }

  private ValueBuckets(
      int fields, Workspace workspace, Buckets buckets, @Nullable LongPredicate isCounted) {
    this.fields = fields;
    this.workspace = workspace;
    this.buckets = buckets;
    this.isCounted = isCounted;
  }

  /** Adds whole entries that all belong to one bucket. */
  public void add(ByteSink entries) throws IOException {
    if (entries.size() > 0) {
      buckets.append(ValueEntry.bucket(entries.array(), 0), entries.array(), 0, entries.size());
    }
  }

  /** Returns a view with only the entries of some rows. It need not be closed. */
  public ValueBuckets ofRows(LongPredicate rows) {
    return new ValueBuckets(fields, workspace, buckets, rows);
  }

  @Override
  public ValueBuckets buckets() {
    return this;
  }

  /** Returns a summary of the values, by which most others can be ruled out. */
  public ValueFilter filter() throws IOException {
    ValueFilter filter = new ValueFilter(IntStream.range(0, COUNT).mapToLong(buckets::size).sum());
    for (int number = 0; number < COUNT; number++) {
      try (Bucket bucket = new Bucket(number)) {
        bucket.forEach(filter::add);
      }
    }
    return filter;
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }

  Offenders compareWith(Comparison comparison, List<ValueBuckets> others) throws IOException {
    long seed = ThreadLocalRandom.current().nextLong();
    Offenders all = new Offenders();
    try (Workers workers = new Workers(workspace.threads())) {
      TaskQueue<Offenders> comparing = new TaskQueue<>(workers);
      for (int next = 0; next < buckets.count(); next++) {
        int number = next;
        comparing.add(() -> compareBucket(number, comparison, others, seed));
        comparing.keepShort(all::merge);
      }
      comparing.drain(all::merge);
    }
    return all;
  }

  private Offenders compareBucket(
      int number, Comparison comparison, List<ValueBuckets> others, long seed) throws IOException {
    List<Bucket> theirs = others.stream().map(other -> other.new Bucket(number)).toList();
    try (Bucket own = new Bucket(number)) {
      return BucketComparison.run(
          new BucketComparison.Task(comparison, own, theirs, workspace.memory(), seed));
    } finally {
      theirs.forEach(Bucket::close);
    }
  }

  /**
   * One bucket, to be read several times by one thread. If it is small, it is read from disk only
   * once.
   */
  final class Bucket implements AutoCloseable {
    private final int number;
    private final List<ByteSink> blocks = new ArrayList<>();
    private final ValueEntry entry = new ValueEntry(fields);

    private Bucket(int number) {
      this.number = number;
    }

    long bytes() {
      return buckets.size(number);
    }

    void forEach(Consumer<ValueEntry> taker) throws IOException {
      if (bytes() > workspace.memory() / 2) {
        buckets.read(
            number,
            block -> {
              forEachIn(block, taker);
              buckets.recycle(block);
            });
        return;
      }
      if (blocks.isEmpty()) {
        buckets.read(number, blocks::add);
      }
      blocks.forEach(block -> forEachIn(block, taker));
    }

    @Override
    public void close() {
      blocks.forEach(buckets::recycle);
    }

    private void forEachIn(ByteSink block, Consumer<ValueEntry> taker) {
      byte[] bytes = block.array();
      for (int at = 0; at < block.size(); at += ValueEntry.length(bytes, at)) {
        entry.moveTo(bytes, at);
        if (isCounted == null || isCounted.test(entry.row())) {
          taker.accept(entry);
        }
      }
    }
  }
}
