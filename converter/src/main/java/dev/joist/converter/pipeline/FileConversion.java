package dev.joist.converter.pipeline;

import dev.joist.converter.sink.FileSink;
import dev.joist.converter.sink.FileWrite;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.StreamOutput;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.io.OutputStream;

/** Converts an input to a Parquet file, a directory or a stream, and commits the output. */
public final class FileConversion {
  private FileConversion() {}

  /** Converts to a path, after checking that the output would not overwrite an input file. */
  public static Result toPath(ConverterSettings settings, Feed feed, StoragePath target)
      throws IOException {
    feed.sources().checkNotAmong(target);
    return run(settings, feed, FileSink.at(target, mode(settings)));
  }

  /** Converts into a stream, which gets nothing unless the input passes. */
  public static Result toStream(ConverterSettings settings, Feed feed, OutputStream target)
      throws IOException {
    return run(settings, feed, FileSink.to(StreamOutput.held(target), mode(settings)));
  }

  private static Result run(ConverterSettings settings, Feed feed, FileSink sink)
      throws IOException {
    try (sink) {
      if (settings.rejects() != null) {
        StoragePath rejects = settings.rejects().in(settings.engine().storage());
        feed.sources().checkNotAmong(rejects);
        feed.sources().checkNotRead(rejects);
        sink.keepRejectsAt(rejects, /* isPrivate= */ feed.hasRecipe());
      }
      try (Prepared<FileWrite> prepared = settings.engine().write(settings.options(), feed, sink)) {
        Result verdict = prepared.verdict();
        if (prepared.write().isEmpty()) {
          return verdict;
        }
        if (!settings.options().validator().allowsByName(EmptyFile.DOC)) {
          sink.checkLosesNoRowsTo(verdict);
        }
        return verdict.withOutputs(prepared.write().get().commit());
      }
    }
  }

  private static FileSink.Mode mode(ConverterSettings settings) {
    boolean dataSet =
        settings.options().layout().isPartitioned() || settings.engine().isDistributed();
    return new FileSink.Mode(dataSet, settings.overwrite());
  }
}
