package dev.joist.spark.internal;

import dev.joist.converter.column.Rows;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.sink.Delegation;
import dev.joist.converter.sink.RemoteWriter;
import dev.joist.converter.sink.Write;
import dev.joist.core.work.Workers;
import dev.joist.inference.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * The second Spark job, which runs once the input has passed the {@link ScanJob}. Executors read
 * the input again and write the Parquet files.
 */
final class WriteJob {
  /**
   * The output files to write.
   *
   * @param all one {@link Part} for each file, which supplies the rows of that file
   * @param keys counts the distinct primary keys
   */
  private record Parts(JavaRDD<Part> all, LongSupplier keys) {}

  private WriteJob() {}

  /**
   * Writes all rows to {@code write}, and the rejected records to {@code rejects}. Returns the
   * scan's result with the row counts added.
   */
  static Result run(ScanJob scan, Write write, OutputStream rejects) throws IOException {
    LongSupplier keys = writeFiles(scan, write.delegate());
    scan.writeRejects(rejects);
    return scan.plan()
        .options
        .layout()
        .counted(scan.result(), scan.evidence(), write.rows(), keys, /* isUpsert= */ false);
  }

  /**
   * Writes the Parquet files on the executors, and then adds them to the output on the driver. A
   * retried task cannot duplicate rows, because Spark returns the result of only one successful
   * attempt for each task.
   *
   * @param delegation supplies the writer that executors use, and the driver's callback that
   *     receives the written files
   * @return a supplier of the number of distinct primary keys
   */
  private static <T extends Serializable> LongSupplier writeFiles(
      ScanJob scan, Delegation<T> delegation) throws IOException {
    Broadcast<byte[]> context = scan.plan().context;
    byte[] writer = Serialization.pack(delegation.writer());
    Parts parts = parts(scan, writer);
    List<byte[]> written =
        parts
            .all()
            .mapPartitionsWithIndex(
                (task, own) ->
                    List.of(writeTask(ExecutorContext.of(context), writer, task, own)).iterator(),
                /* preservesPartitioning= */ false)
            .collect();
    delegation.adopter().accept(written.stream().map(Serialization::<T>unpackAs).toList());
    return parts.keys();
  }

  private static byte[] writeTask(
      ExecutorContext context, byte[] writer, int task, Iterator<Part> parts) throws IOException {
    Encoders encoders = new Encoders(new Workers(1), context.options().files());
    return Serialization.pack(
        unpack(writer)
            .write(
                new HadoopStorage(context.hadoop().value()),
                task,
                outputs -> {
                  while (parts.hasNext()) {
                    parts.next().writeTo(outputs, encoders);
                  }
                }));
  }

  private static Parts parts(ScanJob scan, byte[] writer) {
    Layout layout = scan.plan().options.layout();
    if (layout.isPlain()) {
      return new Parts(
          scan.chunks()
              .map(
                  chunks ->
                      new Part(
                          "",
                          unpack(writer).columns(),
                          () -> chunks.hasNext() ? Rows.of(chunks.next()) : null)),
          () -> 0);
    }
    Shuffle.Arranged<byte[]> arranged =
        Shuffle.arrange(
            scan.chunks(),
            layout,
            scan.result().schema().orElseThrow(),
            () -> new RowSegments(unpack(writer).columns()));
    return new Parts(
        arranged.rows().mapPartitions(rows -> new SortedParts(unpack(writer).columns(), rows)),
        arranged.keys());
  }

  private static RemoteWriter<?> unpack(byte[] writer) {
    return Serialization.unpack(writer, RemoteWriter.class);
  }
}
