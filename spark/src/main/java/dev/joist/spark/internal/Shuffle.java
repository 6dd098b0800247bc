package dev.joist.spark.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partitioning;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.Tuple3;

/**
 * Applies the primary key, and brings the rows of each partition together, through Spark's shuffle.
 * Keys are strings, so that any serializer takes them and they sort as is.
 */
final class Shuffle {
  /** A row's label is its directory, this, and its place in the input in fixed-width digits. */
  static final char END_OF_DIRECTORY = '\0';

  private static final int PLACE_LENGTH = 24;

  /** Gives each task what turns a record into the form in which it travels. */
  interface Packer<T> extends Supplier<EachRow.Maker<T>>, Serializable {}

  private Shuffle() {}

  /**
   * The rows that won.
   *
   * @param rows under their labels, and sorted by those
   * @param keys counts the keys, those that are deleted included, in one more job
   */
  record Arranged<T>(JavaPairRDD<String, T> rows, LongSupplier keys) {}

  static <T> Arranged<T> arrange(
      JavaRDD<SplitChunks> input, Layout layout, Type.Struct schema, Packer<T> packer) {
    int tasks = input.getNumPartitions();
    byte[] sent = Serialization.pack(layout);
    JavaPairRDD<String, Tuple3<String, String, List<T>>> keyed =
        input.flatMapToPair(
            chunks ->
                rowsOf(chunks, Serialization.unpack(sent, Layout.class), schema, packer.get()));
    if (!layout.primaryKey().isEmpty()) {
      keyed = keyed.reduceByKey(Shuffle::winner, tasks);
    }
    return new Arranged<>(
        keyed
            .values()
            .filter(row -> !row._3().isEmpty())
            .mapToPair(row -> new Tuple2<>(row._2(), row._3().get(0)))
            .repartitionAndSortWithinPartitions(new ByDirectory(tasks)),
        keyed::count);
  }

  private static <T> Tuple3<String, String, T> winner(
      Tuple3<String, String, T> a, Tuple3<String, String, T> b) {
    int byOrder = a._1().compareTo(b._1());
    return (byOrder != 0 ? byOrder : placeOf(a._2()).compareTo(placeOf(b._2()))) > 0 ? a : b;
  }

  private static String placeOf(String label) {
    return label.substring(label.length() - PLACE_LENGTH);
  }

  /** Returns under each record's key its order, its label, and its row; a tombstone has none. */
  private static <T> Iterator<Tuple2<String, Tuple3<String, String, List<T>>>> rowsOf(
      SplitChunks chunks, Layout layout, Type.Struct schema, EachRow.Maker<T> packer) {
    KeyBytes key = new KeyBytes(layout.primaryKey(), schema);
    OrderBytes order = new OrderBytes(layout.orderBy(), schema);
    Partitioning.Namer directories = layout.partitioning().namer(schema);
    ByteSink bytes = new ByteSink();
    AtomicLong rows = new AtomicLong();
    return new EachRow<>(
        chunks,
        (tape, records, record) -> {
          int token = records.token(record);
          bytes.resize(0);
          key.write(tape, token, bytes);
          int keyLength = bytes.size();
          order.write(tape, token, bytes);
          String both = new String(bytes.array(), 0, bytes.size(), ISO_8859_1);
          String label =
              directories.of(tape, token)
                  + END_OF_DIRECTORY
                  + HexFormat.of().toHexDigits(chunks.sequence())
                  + HexFormat.of().toHexDigits(rows.getAndIncrement());
          List<T> row =
              new ArrayList<>(
                  records.isTombstone(record)
                      ? List.of()
                      : List.of(packer.make(tape, records, record)));
          return new Tuple2<>(
              both.substring(0, keyLength), new Tuple3<>(both.substring(keyLength), label, row));
        });
  }

  /** Sends all of a partition to one task; without partitions, all of a split. */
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
              : HexFormat.fromHexDigits(placeOf(label), 0, SEQUENCE_LENGTH),
          tasks);
    }
  }
}
