package dev.joist.spark.internal;

import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.validator.Validator;
import dev.joist.validator.spi.Check;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** All that an executor needs to read a stretch as the local run would. */
record Kit(
    Validator validator, Syntax syntax, @Nullable Reshaper recipe, SerializableConfiguration hadoop)
    implements Serializable {
  private static final int SMALLEST_CHUNK = 1 << 16;

  Check check() {
    return validator.check();
  }

  /** Starts to read a stretch, on the calling thread. */
  Scan scan(Stretch stretch, Origin origin) {
    Source source =
        new HadoopFile(
            hadoop.value(),
            stretch.name(),
            stretch.address(),
            stretch.start(),
            stretch.end(),
            stretch.fileSize(),
            stretch.modified());
    int chunkBytes =
        (int) Math.min(ScanOptions.CHUNK_BYTES, Math.max(SMALLEST_CHUNK, source.size() + 1));
    // What files have in common is noted where the stretches are merged.
    ScanOptions options =
        ScanOptions.DEFAULT.withScreening(check().scan().screening()).withChunks(chunkBytes, true);
    return new Scan(
        new Sources(List.of(source), 0, syntax, recipe == null ? Reshaper.NONE : recipe),
        options,
        new Workers(1),
        origin);
  }
}
