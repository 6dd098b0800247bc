package dev.joist.spark.internal;

import dev.joist.converter.column.Rows;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.sink.Delegation;
import dev.joist.converter.sink.RemoteWriter;
import dev.joist.converter.sink.Write;
import dev.joist.core.work.Workers;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongFunction;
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
   * @param counter gives the counts of the rows, from how many were written
   */
  private record Parts(JavaRDD<Part> all, LongFunction<Result.Rows> counter) {}

  private WriteJob() {}

  /**
   * Writes all rows to {@code write}, and the rejected records to {@code rejects}. Returns how many
   * rows were kept, replaced and deleted.
   */
  static Result.Rows run(ScanJob scan, Type.Struct schema, Write write, OutputStream rejects)
      throws IOException {
    LongFunction<Result.Rows> counter = writeFiles(scan, schema, write.delegate());
    scan.writeRejects(rejects);
    return counter.apply(write.rows());
  }

  /**
   * Writes the Parquet files on the executors, and then adds them to the output on the driver. A
   * retried task cannot duplicate rows, because Spark returns the result of only one successful
   * attempt for each task.
   *
   * @param delegation supplies the writer that executors use, and the driver's callback that
   *     receives the written files
   * @return the {@link Parts#counter}
   */
  private static <T extends Serializable> LongFunction<Result.Rows> writeFiles(
      ScanJob scan, Type.Struct schema, Delegation<T> delegation) throws IOException {
    Broadcast<byte[]> context = scan.plan().context;
    byte[] writer = Serialization.pack(delegation.writer());
    Parts parts = parts(scan, schema, writer);
    List<byte[]> written =
        parts
            .all()
            .mapPartitionsWithIndex(
                (task, own) ->
                    List.of(writeTask(ExecutorContext.of(context), writer, task, own)).iterator(),
                /* preservesPartitioning= */ false)
            .collect();
    delegation.adopter().accept(written.stream().map(Serialization::<T>unpackAs).toList());
    return parts.counter();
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

  private static Parts parts(ScanJob scan, Type.Struct schema, byte[] writer) {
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
          kept -> new Result.Rows(kept, 0, 0));
    }
    Shuffle.Arranged<byte[]> arranged =
        Shuffle.arrange(
            scan.chunks(), layout, schema, () -> new RowSegments(unpack(writer).columns()));
    return new Parts(
        arranged.rows().mapPartitions(rows -> new SortedParts(unpack(writer).columns(), rows)),
        kept -> arranged.count(scan.evidence(), kept));
  }

  private static RemoteWriter<?> unpack(byte[] writer) {
    return Serialization.unpack(writer, RemoteWriter.class);
  }
}
