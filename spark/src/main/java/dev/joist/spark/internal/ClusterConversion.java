package dev.joist.spark.internal;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.sink.FileSink;
import dev.joist.core.storage.FileSystemPath;
import dev.joist.core.storage.StagedOutput;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;

/** Judges the input, has the executors write it under a hidden name, and publishes that. */
public final class ClusterConversion {
  /** Makes the column tree, on the machine that needs it. */
  interface Tree extends Supplier<Node>, Serializable {}

  record Parts(JavaRDD<Part> all, LongSupplier keys) {}

  private ClusterConversion() {}

  public static Result run(TaskPlan plan, ConverterSettings settings, String directory)
      throws IOException {
    Storage storage = plan.storage();
    try (FileSink sink =
        settings.open(storage.path(directory), /* dataSet= */ true, plan.feed, storage)) {
      ScanJob survey = plan.survey();
      if (!survey.result().ok()) {
        return survey.result();
      }
      Type.Struct columns = plan.options.layout().ofFiles(survey.result().schema().orElseThrow());
      Parts parts = parts(plan.options.layout(), survey, () -> Node.of(columns));
      write(plan, parts.all(), ((StagedOutput) sink.output()).draft()).forEach(sink::add);
      long keys = survey.evidence().counts().tombstones() == 0 ? 0 : parts.keys().getAsLong();
      survey.writeRejects(sink.rejects());
      return plan.options
          .layout()
          .counted(sink.commit(survey.result()), survey.evidence(), () -> keys);
    }
  }

  /** Returns the files that were written. Spark counts each task of the last stage just once. */
  private static List<Result.Output> write(TaskPlan plan, JavaRDD<Part> parts, FileSystemPath draft)
      throws IOException {
    FileOptions options = plan.options.files();
    CollectionAccumulator<Result.Output> files = plan.spark.sc().collectionAccumulator();
    // Spark's commit protocol wants to make the directory itself.
    draft.delete();
    parts
        .mapToPair(
            part ->
                new Tuple2<String, PartOutputFormat.Contents>(
                    part.directory(),
                    (name, out) -> {
                      FileSummary file = part.writeTo(out, options);
                      files.add(new Result.Output(name, file.rows(), file.bytes()));
                    }))
        .saveAsNewAPIHadoopFile(
            draft.location(),
            String.class,
            PartOutputFormat.Contents.class,
            PartOutputFormat.class,
            plan.spark.hadoopConfiguration());
    return files.value().stream().sorted(Comparator.comparing(Result.Output::path)).toList();
  }

  static Parts parts(Layout layout, ScanJob survey, Tree tree) {
    Type.Struct schema = survey.result().schema().orElseThrow();

    if (layout.isPlain()) {
      return new Parts(
          survey
              .chunks()
              .map(
                  chunks ->
                      new Part(
                          "", tree.get(), () -> chunks.hasNext() ? Rows.of(chunks.next()) : null)),
          () -> 0);
    }
    Shuffle.Arranged<byte[]> arranged =
        Shuffle.arrange(survey.chunks(), layout, schema, () -> new RowSegments(tree.get()));
    return new Parts(
        arranged.rows().mapPartitions(rows -> new SortedParts(tree.get(), rows)), arranged.keys());
  }
}
