package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.sink.FileSink;
import dev.joist.converter.sink.FileWrite;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.StreamOutput;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts an input to a Parquet file, a directory or a stream, and commits the output. */
public final class FileConversion {
  private static final Pattern NAME_OF_TEXT =
      Pattern.compile("\\.(csv|tsv|json|jsonl|ndjson)(\\.gz)?$", Pattern.CASE_INSENSITIVE);

  private FileConversion() {}

  /** Converts to a path, after checking that the output would not overwrite an input file. */
  public static Result toPath(ConverterSettings settings, Feed feed, StoragePath target)
      throws IOException {
    checkTarget(feed, target);
    return run(settings, feed, FileSink.at(target, mode(settings)));
  }

  /** Converts into a stream, which gets nothing unless the input passes. */
  public static Result toStream(ConverterSettings settings, Feed feed, OutputStream target)
      throws IOException {
    return run(settings, feed, FileSink.to(StreamOutput.held(target), mode(settings)));
  }

  /**
   * Throws if the name of an output says that it is text, which whoever opens it would then expect.
   */
  public static void checkIsNamedForParquet(String output) {
    Matcher text = NAME_OF_TEXT.matcher(output);
    if (text.find()) {
      throw new JoistException(
          "Joist writes Parquet, but "
              + output
              + " is named as "
              + text.group(1).toUpperCase(Locale.ROOT)
              + "; name it "
              + text.replaceFirst(".parquet")
              + Option.either("; joist cat and joist reshape print JSON Lines", ""));
    }
  }

  static void checkTarget(Feed feed, StoragePath target) throws IOException {
    feed.sources().checkNotAmong(target);
    checkIsNamedForParquet(target.toString());
  }

  /** Returns where the rejects go, after checking that they would not be an input. */
  static StoragePath rejectsPath(ConverterSettings settings, Feed feed) throws IOException {
    StoragePath rejects = requireNonNull(settings.rejects()).in(settings.engine().storage());
    feed.sources().checkNotAmong(rejects);
    feed.sources().checkNotRead(rejects);
    return rejects;
  }

  private static Result run(ConverterSettings settings, Feed feed, FileSink sink)
      throws IOException {
    try (sink) {
      if (settings.rejects() != null) {
        sink.keepRejectsAt(rejectsPath(settings, feed), /* isPrivate= */ feed.hasRecipe());
      }
      try (Prepared<FileWrite> prepared =
          settings.engine().write(settings.options().started(), feed, sink)) {
        Result verdict = prepared.verdict().result();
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

  static FileSink.Mode mode(ConverterSettings settings) {
    boolean isDirectory =
        settings.options().layout().isPartitioned() || settings.engine().isDistributed();
    return new FileSink.Mode(isDirectory, settings.overwrite());
  }
}
