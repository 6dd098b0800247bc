package dev.joist.spark.internal;

import dev.joist.converter.compare.Comparison;
import dev.joist.converter.compare.Offenders;
import dev.joist.converter.compare.ValueBuckets;
import dev.joist.converter.compare.ValueEntry;
import dev.joist.converter.compare.Values;
import dev.joist.converter.compare.Workspace;
import dev.joist.core.tape.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The entries of some fields, as they are on a cluster. To compare them, the shuffle brings the
 * entries of each bucket to one task, which then compares them as a run without Spark does.
 *
 * <p>The rows of a table are read by the driver. So a comparison with those fetches the entries,
 * and spills them to the driver's disk.
 */
final class ShuffledValues implements Values, Closeable {
  /** About how many bytes of entries a task collects before it hands them to the shuffle. */
  private static final int BYTES_AT_A_TIME = 4 << 20;

  /** Entries of one bucket, with that bucket's number. */
  private final JavaPairRDD<Integer, byte[]> blocks;

  private final int fields;
  private @Nullable ValueBuckets fetched;

  /**
   * @param entries any number of whole entries in each element
   */
  ShuffledValues(JavaRDD<byte[]> entries, int fields) {
    blocks = entries.mapPartitionsToPair(Sorter::new);
    this.fields = fields;
  }

  @Override
  public ValueBuckets buckets() throws IOException {
    if (fetched == null) {
      ValueBuckets all =
          new ValueBuckets(fields, Workspace.of(Runtime.getRuntime().availableProcessors()));
      fetched = all;
      // The driver holds the entries of one task at a time.
      Failures.worded(
          () -> {
            for (Iterator<byte[]> each = blocks.values().toLocalIterator(); each.hasNext(); ) {
              all.add(padded(each.next()));
            }
            return all;
          });
    }
    return fetched;
  }

  @Override
  public Offenders compare(Comparison comparison, List<Values> others) throws IOException {
    if (fetched != null || !others.stream().allMatch(ShuffledValues.class::isInstance)) {
      return Values.super.compare(comparison, others);
    }
    JavaPairRDD<Integer, Tuple2<Boolean, byte[]>> all =
        blocks.mapValues(block -> new Tuple2<>(true, block));
    for (Values other : others) {
      all =
          all.union(((ShuffledValues) other).blocks.mapValues(block -> new Tuple2<>(false, block)));
    }
    byte[] sent = Serialization.pack(comparison);
    JavaRDD<byte[]> found =
        all.partitionBy(new HashPartitioner(Math.min(all.getNumPartitions(), ValueBuckets.COUNT)))
            .values()
            .mapPartitions(
                own ->
                    List.of(compareTask(Serialization.unpack(sent, Comparison.class), own))
                        .iterator());
    return Failures.worded(found::collect).stream()
        .map(Serialization::<Offenders>unpackAs)
        .reduce(new Offenders(), Offenders::merge);
  }

  @Override
  public void close() throws IOException {
    if (fetched != null) {
      fetched.close();
    }
  }

  /** Each block comes with whether it is of the values that are judged, and not of the others. */
  private static byte[] compareTask(Comparison comparison, Iterator<Tuple2<Boolean, byte[]>> blocks)
      throws IOException {
    int fields = comparison.precisions().size();
    try (ValueBuckets own = new ValueBuckets(fields, Workspace.of(1));
        ValueBuckets others = new ValueBuckets(fields, Workspace.of(1))) {
      while (blocks.hasNext()) {
        Tuple2<Boolean, byte[]> block = blocks.next();
        (block._1() ? own : others).add(padded(block._2()));
      }
      return Serialization.pack(own.compare(comparison, List.of(others)));
    }
  }

  private static ByteSink padded(byte[] entries) {
    ByteSink sink = new ByteSink();
    sink.write(entries);
    return sink;
  }

  /** Groups the entries of a task by bucket, a few megabytes at a time. */
  private static final class Sorter implements Iterator<Tuple2<Integer, byte[]>> {
    private final Iterator<byte[]> entries;
    private final Queue<Tuple2<Integer, byte[]>> sorted = new ArrayDeque<>();

    Sorter(Iterator<byte[]> entries) {
      this.entries = entries;
    }

    @Override
    public boolean hasNext() {
      if (sorted.isEmpty()) {
        ByteSink some = new ByteSink();
        while (some.size() < BYTES_AT_A_TIME && entries.hasNext()) {
          some.write(entries.next());
        }
        Map<Integer, ByteSink> buckets = new TreeMap<>();
        for (int at = 0; at < some.size(); at += ValueEntry.length(some.array(), at)) {
          buckets
              .computeIfAbsent(ValueEntry.bucket(some.array(), at), bucket -> new ByteSink())
              .write(some.array(), at, ValueEntry.length(some.array(), at));
        }
        buckets.forEach((bucket, block) -> sorted.add(new Tuple2<>(bucket, block.toByteArray())));
      }
      return !sorted.isEmpty();
    }

    @Override
    public Tuple2<Integer, byte[]> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return sorted.remove();
    }
  }
}
