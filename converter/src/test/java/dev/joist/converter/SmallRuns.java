package dev.joist.converter;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.Conversion;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.pipeline.FileConversion;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.SplitConversion;
import dev.joist.converter.pipeline.Validation;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Source;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/**
 * Converts with tiny size limits, so that small inputs exercise what large inputs do: schema
 * changes between row groups, and rows that spill to disk.
 */
record SmallRuns(int chunkBytes, boolean byteScanner, int threads, long rowGroupBytes, int memory)
    implements Engine {
  static SmallRuns of(Random random, boolean byteScanner, int threads) {
    return new SmallRuns(
        1 + random.nextInt(2_000),
        byteScanner,
        threads,
        1 + random.nextInt(10_000),
        1 + random.nextInt(5_000));
  }

  Result convert(Converter converter, Input input, Path output) {
    return convert(converter, ConverterSettings.of(converter).feed(input), output);
  }

  Result convert(Converter converter, Feed feed, Path output) {
    try {
      return FileConversion.toPath(
          ConverterSettings.of(converter).on(this), feed, LocalStorage.HERE.path(output));
    } catch (IOException e) {
      throw JoistException.cannot("write " + output, e);
    }
  }

  @Override
  public <W extends Write> Prepared<W> write(ConversionOptions usual, Feed feed, Sink<W> sink)
      throws IOException {
    FileOptions files = new FileOptions(usual.files().codec(), rowGroupBytes, Long.MAX_VALUE);
    ConversionOptions options =
        new ConversionOptions(
            usual.validator(),
            usual.layout(),
            usual.expectations(),
            usual.rejectLimit(),
            files,
            usual.table());
    return Conversion.run(options, checkOf(options), memory, feed, sink);
  }

  Converter running(Converter converter) {
    return ConverterSettings.of(converter).on(this).toConverter();
  }

  @Override
  public Verdict validate(ConversionOptions options, Feed feed, StoredTable table)
      throws IOException {
    return Validation.run(options, checkOf(options), workspace(), feed, table);
  }

  @Override
  public ScannedRows gather(ConversionOptions options, Feed feed, Wanted wanted)
      throws IOException {
    return Validation.gather(options, checkOf(options), workspace(), feed, wanted);
  }

  private Workspace workspace() {
    return new Workspace(threads, memory, ScratchFile::temporary);
  }

  private Check checkOf(ConversionOptions options) {
    Check check = options.check();
    return new Check(check.judge(), check.scan().withChunks(chunkBytes, byteScanner), threads);
  }

  @Override
  public Storage storage() {
    return LocalStorage.HERE;
  }

  @Override
  public Storage storageOf(Input input) {
    return LocalStorage.HERE;
  }

  @Override
  public boolean isDistributed() {
    return false;
  }

  @Override
  public <W extends Write> SplitConversion.Outcome<W> split(
      ConversionOptions whole, Feed feed, SplitConversion.Targets<W> targets) throws IOException {
    return SplitConversion.run(whole, this::checkOf, memory, feed, targets);
  }

  @Override
  public Evidence scan(ConversionOptions options, Feed feed) {
    return LocalEngine.HERE.scan(options, feed);
  }

  @Override
  public <T extends Serializable> List<T> readEach(List<Source> files, FileTask<T> task)
      throws IOException {
    return LocalEngine.HERE.readEach(files, task);
  }
}
