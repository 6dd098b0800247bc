package dev.joist.spark.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.Order;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partitioning;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.Tuple3;

/**
 * Uses Spark's shuffle to keep one row for each primary key, and to group the rows by output
 * partition. Shuffle keys are strings, so that any serializer accepts them and they sort without a
 * comparator.
 *
 * <p>The shuffle key that groups and sorts the rows is called a <em>label</em>. A label has three
 * parts: the row's partition directory (such as {@code country=DE}), the separator {@link
 * #END_OF_DIRECTORY}, and the row's position in the input in hex digits.
 */
final class Shuffle {
  /** The character in a row's label between the partition directory and the row's position. */
  static final char END_OF_DIRECTORY = '\0';

  /**
   * The number of hex digits that end a row's label and give the row's position in the input. The
   * first 8 are the index of the row's {@link Split} (a file or byte range). The other 16 are the
   * row's number.
   */
  private static final int POSITION_LENGTH = 24;

  /**
   * Creates the function that converts a record to the value to shuffle. Each Spark task calls this
   * factory to get its own instance of the function.
   */
  interface Packer<T> extends Supplier<RecordMappingIterator.Maker<T>>, Serializable {}

  private Shuffle() {}

  /**
   * The result of the shuffle. If there is a key, only the rows that win it are left.
   *
   * @param rows the rows, each paired with its label (partition directory and input position), and
   *     sorted by label within each task
   * @param deleted counts the keys that are left without rows. Calling it runs one more Spark job
   */
  record Arranged<T>(JavaPairRDD<String, T> rows, LongSupplier deleted) {
    /** Returns how many of the input's rows are kept, replaced and deleted. */
    Result.Rows count(Evidence evidence, long kept) {
      return Layout.rowsOf(
          evidence, kept, evidence.counts().tombstones() == 0 ? 0 : deleted.getAsLong());
    }
  }

  static <T> Arranged<T> arrange(
      JavaRDD<SplitChunks> input, Layout layout, Type.Struct schema, Packer<T> packer) {
    int tasks = input.getNumPartitions();
    byte[] sent = Serialization.pack(layout);
    JavaPairRDD<String, Tuple3<String, Long, List<Tuple2<String, T>>>> keyed =
        input.flatMapToPair(
            chunks ->
                rowsOf(chunks, Serialization.unpack(sent, Layout.class), schema, packer.get()));
    boolean keepsEarlier = Order.keepsEarlier(layout.order());
    JavaRDD<List<Tuple2<String, T>>> groups =
        (layout.hasKey() ? keyed.reduceByKey((a, b) -> winner(a, b, keepsEarlier), tasks) : keyed)
            .values()
            .map(Tuple3::_3);
    return new Arranged<>(
        groups
            .flatMapToPair(List::iterator)
            .repartitionAndSortWithinPartitions(new ByDirectory(tasks)),
        () -> groups.filter(List::isEmpty).count());
  }

  /**
   * Returns the group of rows that wins a key, or both together if they are parts of one group.
   * Each is a triple of its order-by values, its number, and its labelled rows.
   */
  private static <T> Tuple3<String, Long, List<T>> winner(
      Tuple3<String, Long, List<T>> a, Tuple3<String, Long, List<T>> b, boolean keepsEarlier) {
    int byPosition = Long.compare(a._2(), b._2());
    if (byPosition == 0) {
      a._3().addAll(b._3());
      return a;
    }
    int byOrder = a._1().compareTo(b._1());
    return (byOrder != 0 ? byOrder : keepsEarlier ? -byPosition : byPosition) > 0 ? a : b;
  }

  private static String positionOf(String label) {
    return label.substring(label.length() - POSITION_LENGTH);
  }

  /**
   * Maps each row to its key and a group with just that row. The group of a tombstone, which only
   * deletes its key, has no row.
   */
  private static <T> Iterator<Tuple2<String, Tuple3<String, Long, List<Tuple2<String, T>>>>> rowsOf(
      SplitChunks chunks,
      Layout layout,
      Type.Struct schema,
      RecordMappingIterator.Maker<T> packer) {
    KeyBytes key = new KeyBytes(layout.key().fields(), schema);
    OrderBytes order = new OrderBytes(layout.order(), schema);
    Partitioning.Namer directories = layout.partitioning().namer(schema);
    ByteSink bytes = new ByteSink();
    return new RecordMappingIterator<>(
        chunks,
        row -> {
          bytes.resize(0);
          key.write(row.tape(), row.token(), bytes);
          int keyLength = bytes.size();
          order.write(row.tape(), row.token(), bytes);
          String both = new String(bytes.array(), 0, bytes.size(), ISO_8859_1);
          List<Tuple2<String, T>> group = new ArrayList<>();
          if (!row.isTombstone()) {
            group.add(
                new Tuple2<>(
                    directories.of(row.tape(), row.token())
                        + END_OF_DIRECTORY
                        + HexFormat.of().toHexDigits(chunks.sequence())
                        + HexFormat.of().toHexDigits(row.number()),
                    packer.make(row)));
          }
          return new Tuple2<>(
              both.substring(0, keyLength),
              new Tuple3<>(
                  both.substring(keyLength),
                  layout.key().groupOf(row.number(), row.firstOfRecord()),
                  group));
        });
  }

  /**
   * A partitioner that sends all rows of a partition directory to one task. If the output is not
   * partitioned, it sends all rows of a {@link Split} (an input file or byte range) to one task.
   */
  private static final class ByDirectory extends Partitioner {
    private static final long serialVersionUID = 1L;
    private static final int SEQUENCE_LENGTH = 8;

    private final int tasks;

    ByDirectory(int tasks) {
      this.tasks = tasks;
    }

    @Override
    public int numPartitions() {
      return tasks;
    }

    @Override
    public int getPartition(Object key) {
      String label = (String) key;
      int end = label.indexOf(END_OF_DIRECTORY);
      return Math.floorMod(
          end > 0
              ? label.substring(0, end).hashCode()
              : HexFormat.fromHexDigits(positionOf(label), 0, SEQUENCE_LENGTH),
          tasks);
    }
  }
}
