package dev.joist.converter;

import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.Conversion;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.sink.Sink;
import dev.joist.core.Facade;
import dev.joist.core.storage.LocalStorage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/**
 * Converts in tiny steps, so that little data meets all that large inputs do: changes of schema
 * between row groups, and rows that wait on disk.
 */
record SmallRuns(int chunkBytes, boolean byteScanner, int threads, long rowGroupBytes, int memory) {
  static SmallRuns of(Random random, boolean byteScanner, int threads) {
    return new SmallRuns(
        1 + random.nextInt(2_000),
        byteScanner,
        threads,
        1 + random.nextInt(10_000),
        1 + random.nextInt(5_000));
  }

  Result convert(Converter converter, Input input, Path output) {
    return convert(
        converter, Facade.unwrap(converter).options().feed(input, LocalStorage.HERE), output);
  }

  Result convert(Converter converter, Feed feed, Path output) {
    ConverterSettings settings = Facade.unwrap(converter);
    ConversionOptions usual = settings.options();
    ConversionOptions options =
        new ConversionOptions(
            usual.validator(),
            usual.layout(),
            usual.rejectLimit(),
            usual.recipe(),
            new FileOptions(usual.files().codec(), rowGroupBytes, Long.MAX_VALUE),
            usual.overwrite(),
            ConversionOptions.Amendment.NONE);
    Check check =
        new Check(
            options.check().judge(),
            options.check().scan().withChunks(chunkBytes, byteScanner),
            threads);
    try (Sink sink =
        settings.open(
            LocalStorage.HERE.path(output),
            options.layout().isPartitioned(),
            feed,
            LocalStorage.HERE)) {
      return Conversion.run(options, check, memory, feed, sink);
    } catch (IOException e) {
      throw JoistException.cannot("write " + output, e);
    }
  }
}
