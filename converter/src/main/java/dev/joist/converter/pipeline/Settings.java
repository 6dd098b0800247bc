package dev.joist.converter.pipeline;

import dev.joist.converter.sink.FileSink;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * All that is behind a converter.
 *
 * @param rejects finds the file for the records that are set aside; null if none are
 */
public record Settings(Options options, @Nullable Place rejects) {
  /** A file, in whichever storage a run uses. */
  public interface Place {
    StoragePath in(Storage storage) throws IOException;
  }

  /** Starts the sink of a conversion to a path, having made sure that it harms no input. */
  public FileSink open(StoragePath target, boolean dataSet, Sources sources, Storage storage)
      throws IOException {
    sources.checkNotAmong(target);
    return withRejects(FileSink.at(target, options.mode(dataSet)), sources, storage);
  }

  public FileSink withRejects(FileSink sink, Sources sources, Storage storage) throws IOException {
    try {
      if (rejects != null) {
        StoragePath file = rejects.in(storage);
        sources.checkNotAmong(file);
        sources.checkNotRead(file);
        sink.keepRejectsAt(file);
      }
      return sink;
    } catch (IOException | RuntimeException e) {
      sink.close();
      throw e;
    }
  }
}
