package dev.joist.converter.pipeline;

import dev.joist.converter.sink.FileSink;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * All that is behind a converter.
 *
 * @param choseCodec whether the codec was asked for, and is not just the default
 * @param rejects finds the file for the records that are set aside; null if none are
 */
public record ConverterSettings(
    ConversionOptions options, boolean choseCodec, @Nullable Place rejects) {
  /** A file, in whichever storage a run uses. */
  public interface Place {
    StoragePath in(Storage storage) throws IOException;
  }

  /** Starts the sink of a conversion to a path, having made sure that it harms no input. */
  public FileSink open(StoragePath target, boolean dataSet, Feed feed, Storage storage)
      throws IOException {
    feed.sources().checkNotAmong(target);
    return withRejects(FileSink.at(target, options.mode(dataSet)), feed, storage);
  }

  public FileSink withRejects(FileSink sink, Feed feed, Storage storage) throws IOException {
    try {
      if (rejects != null) {
        StoragePath file = rejects.in(storage);
        feed.sources().checkNotAmong(file);
        feed.sources().checkNotRead(file);
        sink.keepRejectsAt(file, /* isPrivate= */ feed.hasRecipe());
      }
      return sink;
    } catch (IOException | RuntimeException e) {
      sink.close();
      throw e;
    }
  }
}
