package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.sink.FileSink;
import dev.joist.converter.sink.FileWrite;
import dev.joist.converter.sink.RejectsFile;
import dev.joist.converter.sink.Sink;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.SplitValue;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts each part of a split input to a file or directory of its own, and commits them once all
 * are written.
 */
public final class PartFiles implements SplitConversion.Targets<FileWrite>, Closeable {
  private final ConverterSettings settings;
  private final Feed feed;

  /** Gives a part's output; null if nothing is to be written. */
  private final @Nullable IOFunction<SplitValue, StoragePath> outputs;

  private final Map<SplitValue, FileSink> sinks = new HashMap<>();

  /**
   * The directories made for the parts, the latest first. Nobody can know beforehand which a name
   * such as <code>{}/data.parquet</code> needs.
   */
  private final Deque<Closeable> directories = new ArrayDeque<>();

  private @Nullable RejectsFile rejects;

  private PartFiles(
      ConverterSettings settings,
      Feed feed,
      @Nullable IOFunction<SplitValue, StoragePath> outputs) {
    this.settings = settings.with(settings.options().started());
    this.feed = feed;
    this.outputs = outputs;
  }

  public static Result validate(ConverterSettings settings, Feed feed) throws IOException {
    try (PartFiles parts = new PartFiles(settings, feed, /* outputs= */ null)) {
      return parts.split().verdict().result();
    }
  }

  public static Result convert(
      ConverterSettings settings, Feed feed, IOFunction<SplitValue, StoragePath> outputs)
      throws IOException {
    try (PartFiles parts = new PartFiles(settings, feed, outputs)) {
      return parts.convert();
    }
  }

  @Override
  public FieldPath field() {
    return requireNonNull(settings.split()).field();
  }

  @Override
  public boolean hasParentKey() {
    return settings.options().layout().key().isOfParent();
  }

  @Override
  public ConversionOptions optionsOf(SplitValue part) {
    return settings.ofPart(part).options();
  }

  @Override
  public @Nullable Sink<FileWrite> sinkOf(SplitValue part) throws IOException {
    if (outputs == null) {
      return null;
    }
    StoragePath target = outputs.apply(part);
    FileConversion.checkTarget(feed, target);
    if (settings.rejects() != null) {
      RejectsFile.checkIsOutside(settings.rejects().in(settings.engine().storage()), target);
    }
    directories.push(target.createParents());
    FileSink sink = FileSink.at(target, FileConversion.mode(settings));
    sinks.put(part, sink);
    return sink;
  }

  @Override
  public OutputStream rejects() throws IOException {
    return rejects == null ? OutputStream.nullOutputStream() : rejects.stream();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        Stream.of(sinks.values().stream(), Stream.of(rejects), directories.stream())
            .flatMap(each -> each)
            .toArray(Closeable[]::new));
  }

  private SplitConversion.Outcome<FileWrite> split() throws IOException {
    return settings.engine().split(settings.options(), feed, this);
  }

  private Result convert() throws IOException {
    if (settings.rejects() != null) {
      rejects =
          new RejectsFile(
              FileConversion.rejectsPath(settings, feed),
              settings.overwrite(),
              /* isPrivate= */ feed.hasRecipe());
    }
    SplitConversion.Outcome<FileWrite> outcome = split();
    if (!outcome.ok()) {
      return outcome.verdict().result();
    }
    if (!settings.options().validator().allowsByName(EmptyFile.DOC)) {
      for (Map.Entry<SplitValue, Prepared<FileWrite>> part : outcome.parts().entrySet()) {
        requireNonNull(sinks.get(part.getKey()))
            .checkLosesNoRowsTo(part.getValue().verdict().result());
      }
    }
    // The rejects come first, so that they exist as soon as any output is visible.
    if (rejects != null) {
      rejects.finish();
      rejects.commit();
    }
    List<Result.Part> written = new ArrayList<>();
    for (Map.Entry<SplitValue, Prepared<FileWrite>> part : outcome.parts().entrySet()) {
      written.add(
          Result.Part.ofValue(
              part.getKey().text(),
              part.getValue()
                  .verdict()
                  .result()
                  .withOutputs(part.getValue().write().orElseThrow().commit())));
    }
    return outcome.whole().result().withParts(written);
  }
}
