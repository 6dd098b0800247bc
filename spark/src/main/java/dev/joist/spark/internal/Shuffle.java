package dev.joist.spark.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.converter.spi.KeyBytes;
import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.TimeText;
import dev.joist.validator.spi.Layout;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Applies the primary key, and brings the rows of each partition together, through Spark's shuffle.
 * Rows travel as JSON text. Keys are strings, so that any serializer takes them and they sort as
 * is.
 */
final class Shuffle {
  /** A row's label is its directory, this, and its place in the input in fixed-width digits. */
  static final char END_OF_DIRECTORY = '\0';

  private static final int PLACE_LENGTH = 24;

  private Shuffle() {}

  static JavaRDD<Part> arrange(
      JavaRDD<Rereading> input, Broadcast<byte[]> kit, Layout layout, Type.Struct schema) {
    int tasks = input.getNumPartitions();
    JavaPairRDD<String, Tuple2<String, byte[]>> keyed =
        input.flatMapToPair(
            chunks ->
                rowsOf(chunks, Parcels.unpack(kit.value(), Kit.class).check().layout(), schema));
    if (!layout.primaryKey().isEmpty()) {
      keyed =
          keyed.reduceByKey(
              (a, b) -> placeOf(a._1()).compareTo(placeOf(b._1())) > 0 ? a : b, tasks);
    }
    return JavaPairRDD.fromJavaRDD(keyed.values())
        .repartitionAndSortWithinPartitions(new ByDirectory(tasks))
        .mapPartitions(rows -> new SortedParts(Parcels.unpack(kit.value(), Kit.class), rows));
  }

  private static String placeOf(String label) {
    return label.substring(label.length() - PLACE_LENGTH);
  }

  /** Returns each row under its primary key, with its label. */
  private static Iterator<Tuple2<String, Tuple2<String, byte[]>>> rowsOf(
      Rereading chunks, Layout layout, Type.Struct schema) {
    KeyBytes keys = new KeyBytes(layout.primaryKey(), schema);
    TimeText time = new TimeText();
    ByteSink bytes = new ByteSink();
    AtomicLong rows = new AtomicLong();
    return new EachRow<>(
        chunks,
        (tape, token) -> {
          bytes.resize(0);
          keys.write(tape, token, bytes);
          String key = new String(bytes.array(), 0, bytes.size(), ISO_8859_1);
          String place =
              HexFormat.of().toHexDigits(chunks.sequence())
                  + HexFormat.of().toHexDigits(rows.getAndIncrement());
          bytes.resize(0);
          JsonText.write(tape, token, bytes);
          bytes.write('\n');
          return new Tuple2<>(
              key,
              new Tuple2<>(
                  layout.directoryOf(tape, token, time) + END_OF_DIRECTORY + place,
                  bytes.toByteArray()));
        });
  }

  /** Sends all of a partition to one task; without partitions, all of a stretch. */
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
      int group =
          end > 0
              ? label.substring(0, end).hashCode()
              : HexFormat.fromHexDigits(placeOf(label), 0, SEQUENCE_LENGTH);
      return Math.floorMod(group, tasks);
    }
  }
}
