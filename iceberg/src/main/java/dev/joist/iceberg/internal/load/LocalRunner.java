package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.Conversion;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.Facade;
import dev.joist.core.source.Source;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.Fingerprint;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Loads in this process. */
public record LocalRunner(Storage storage) implements Runner {
  @Override
  public Storage storageOf(Input input) {
    return Facade.unwrap(input).storage();
  }

  @Override
  public List<Source> sources(Backlog backlog) {
    return backlog.watchedSources();
  }

  @Override
  public Result run(ConversionOptions options, Feed feed, TableSink sink) throws IOException {
    // Only with a key do the counts of a dry run depend on more than the verdict.
    if (!sink.isDryRun() || !options.layout().primaryKey().isEmpty()) {
      return Conversion.run(options, feed, sink);
    }
    Check check = options.check();
    Result verdict = options.verdict(check, Scan.all(feed, check.scan(), check.threads()));
    if (!verdict.ok()) {
      return verdict;
    }
    sink.agree(verdict.schema().orElseThrow());
    return sink.commit(verdict);
  }

  @Override
  public List<Fingerprint> fingerprint(List<Source> files) throws IOException {
    List<Fingerprint> fingerprints = new ArrayList<>();
    for (Source file : files) {
      fingerprints.add(Fingerprint.of(file));
    }
    return fingerprints;
  }
}
