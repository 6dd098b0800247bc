package dev.joist.spark.internal;

import dev.joist.converter.Codec;
import dev.joist.converter.spi.ParquetStreams;
import dev.joist.converter.spi.Replacement;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.spark.SparkJoist;
import java.io.IOException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Judges the input, has the executors write it under a hidden name, and publishes that. */
public final class ClusterConversion {
  private final Plan plan;
  private final SparkJoist.Output output;

  public ClusterConversion(Plan plan, SparkJoist.Output output) {
    this.plan = plan;
    this.output = output;
  }

  public Result run() throws IOException {
    try (HadoopDraft directory =
            new HadoopDraft(plan, output.directory(), output.overwrite(), /* dataSet= */ true);
        HadoopDraft rejects =
            output.rejects().isEmpty()
                ? null
                : new HadoopDraft(
                    plan, output.rejects().get(), output.overwrite(), /* dataSet= */ false)) {
      if (rejects != null && rejects.liesIn(directory)) {
        throw new JoistException(
            "the rejects cannot go to "
                + output.rejects().orElseThrow()
                + ", which is the output or in it");
      }
      Survey survey = plan.survey();
      if (!survey.result().ok()) {
        return survey.result();
      }
      if (Replacement.needsAnEmptyOutput(plan.check, survey.result())
          && directory.rowsToReplace() > 0) {
        throw Replacement.wouldBeWiped(output.directory());
      }
      directory.claim();
      long written = write(survey, directory);
      if (rejects != null) {
        rejects.claim();
        rejects.write(survey.rejects());
        rejects.publish();
      }
      directory.publish();
      return plan.check.layout().noteReplaced(survey.result(), survey.rows() - written);
    }
  }

  /** Returns how many rows were written. Spark counts each task of the last stage just once. */
  private long write(Survey survey, HadoopDraft directory) {

    Type.Struct schema = plan.check.layout().ofFiles(survey.result().schema().orElseThrow());
    Codec codec = output.codec();
    LongAccumulator rows = plan.spark.sc().longAccumulator();
    JavaRDD<Part> parts = survey.parts();
    parts
        .mapToPair(
            part ->
                new Tuple2<String, PartOutputFormat.Contents>(
                    part.directory(),
                    out -> rows.add(ParquetStreams.write(part.chunks(), schema, codec, out))))
        .saveAsNewAPIHadoopFile(
            directory.address(),
            String.class,
            PartOutputFormat.Contents.class,
            PartOutputFormat.class,
            plan.hadoop());
    return rows.value();
  }
}
