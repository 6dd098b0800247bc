package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.source.Source;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.util.List;

/** Where the rows of a load are read and written: in this process, or on a cluster. */
public interface Runner extends Backlog.Fingerprinter {
  /** Returns the storage in which it looks up an input. */
  Storage storageOf(Input input);

  /** Returns the storage of tables and rejects. */
  Storage storage();

  /** Returns what it is to read of a backlog. */
  List<Source> sources(Backlog backlog);

  /** Judges a feed and, if it passes, commits it. */
  Result run(ConversionOptions options, Feed feed, TableSink sink) throws IOException;
}
