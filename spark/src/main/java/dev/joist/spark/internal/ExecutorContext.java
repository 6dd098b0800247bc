package dev.joist.spark.internal;

import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.work.Workers;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.shape.Origin;
import dev.joist.validator.check.Check;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that an executor needs to read a {@link Split} (a file, or a byte range of a file)
 * exactly as a run without Spark would. The driver broadcasts these settings once.
 */
record ExecutorContext(
    ConversionOptions options,
    Syntax syntax,
    @Nullable Reshaper reshaper,
    SerializableConfiguration hadoop)
    implements Serializable {
  private static final int SMALLEST_CHUNK = 1 << 16;

  static ExecutorContext of(Broadcast<byte[]> broadcast) {
    return Serialization.unpack(broadcast.value(), ExecutorContext.class);
  }

  SplitSources sourcesOf(List<Split> splits) {
    return new SplitSources(new HadoopStorage(hadoop.value()), splits);
  }

  /**
   * Starts to parse and check the records of one split, on the calling thread. {@code source}
   * supplies the bytes of that split.
   */
  Scan scan(Source source, Check check, Origin origin) {
    int chunkBytes =
        (int) Math.min(ScanOptions.CHUNK_BYTES, Math.max(SMALLEST_CHUNK, source.size() + 1));
    // These options leave out perFile, which collects statistics for the validation rules that
    // compare input files with each other. An executor scans only one split at a time, so the
    // driver does that comparison when it merges the results of all splits.
    ScanOptions options =
        ScanOptions.DEFAULT
            .withRequirements(check.scan().requirements())
            .withChunks(chunkBytes, true)
            .withChecksums();
    return new Scan(
        new Feed(Sources.of(source, syntax), reshaper == null ? Reshaper.NONE : reshaper),
        options,
        new Workers(1),
        origin);
  }
}
