package dev.joist.converter.internal.job;

import dev.joist.converter.internal.arrange.DraftDirectory;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.spi.Replacement;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Spool;
import dev.joist.inference.support.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One run from sources to published output. */
public final class Conversion {
  final Settings settings;
  final Path output;
  final Workers workers;
  final Encoders encoders;
  final Passes passes;
  final RejectsFile rejects;

  private Conversion(
      Settings settings, Sources sources, Path output, Workers workers, RejectsFile rejects) {
    this.settings = settings;
    this.output = output;
    this.workers = workers;
    this.rejects = rejects;
    encoders = new Encoders(workers, settings.codec());
    passes = new Passes(sources, settings.check(), workers, rejects);
  }

  public static Result run(Settings settings, Sources sources, Path output) {
    sources.checkNotAmong(output);
    // Streams are kept beside the output, where there is surely room for as much again.
    try (Spool spool = new Spool(output);
        RejectsFile rejects = new RejectsFile(settings, sources, output);
        Workers workers = new Workers(settings.check().threads())) {
      Conversion conversion =
          new Conversion(settings, spool.repeatable(sources), output, workers, rejects);
      return settings.check().layout().isPlain()
          ? new DirectConversion(conversion).run()
          : new ArrangedConversion(conversion).run();
    } catch (IOException e) {
      throw JoistException.cannot("write " + output, e);
    }
  }

  RowGroupWriter writerTo(ParquetFile file) {
    return new RowGroupWriter(settings.rowGroupBytes(), workers, encoders, file);
  }

  void checkNotWiped(Result result) throws IOException {
    if (Replacement.needsAnEmptyOutput(settings.check(), result)
        && (Files.isDirectory(output)
                ? DraftDirectory.checkWritable(output, settings.overwrite())
                : Replacement.rowsOf(output))
            > 0) {
      throw Replacement.wouldBeWiped(output);
    }
  }

  /** The rejects go first, so that whoever sees the output finds them there. */
  void publish(Draft draft) {
    draft.complete();
    rejects.publish();
    draft.publish();
  }
}
