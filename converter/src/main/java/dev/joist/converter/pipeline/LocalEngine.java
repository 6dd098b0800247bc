package dev.joist.converter.pipeline;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.internal.decode.PageCodecs;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Source;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.Storages;
import dev.joist.inference.Input;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.validator.check.Check;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does all the work in this process. */
public record LocalEngine(Storage storage) implements Engine {
  /** The default engine, which resolves relative paths against the working directory. */
  public static final LocalEngine HERE = new LocalEngine(Storages.HERE);

  @Override
  public Storage storageOf(Input input) {
    return InputSettings.of(input).selection().storage();
  }

  @Override
  public boolean isDistributed() {
    return false;
  }

  @Override
  public Verdict validate(ConversionOptions options, Feed feed, @Nullable StoredTable table)
      throws IOException {
    Check check = options.check();
    return Validation.run(options, check, Workspace.of(check.threads()), feed, table);
  }

  @Override
  public ScannedRows gather(ConversionOptions options, Feed feed, Wanted wanted)
      throws IOException {
    Check check = options.check();
    return Validation.gather(options, check, Workspace.of(check.threads()), feed, wanted);
  }

  @Override
  public <W extends Write> SplitConversion.Outcome<W> split(
      ConversionOptions whole, Feed feed, SplitConversion.Targets<W> targets) throws IOException {
    return SplitConversion.run(
        whole, ConversionOptions::check, Workspace.USUAL_MEMORY, feed, targets);
  }

  @Override
  public Evidence scan(ConversionOptions options, Feed feed) {
    return options.check().scanAll(feed);
  }

  @Override
  public <W extends Write> Prepared<W> write(ConversionOptions options, Feed feed, Sink<W> sink)
      throws IOException {
    Closeable loading = PageCodecs.loadEarly(options.files().codec());
    try (loading) {
      return Conversion.run(options, options.check(), Workspace.USUAL_MEMORY, feed, sink);
    }
  }

  @Override
  public <T extends Serializable> List<T> readEach(List<Source> files, FileTask<T> task)
      throws IOException {
    List<T> results = new ArrayList<>();
    for (Source file : files) {
      results.add(task.read(file));
    }
    return results;
  }
}
