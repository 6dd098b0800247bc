package dev.joist.converter.sink;

import dev.joist.converter.parquet.FileSummary;
import dev.joist.core.storage.OutputFile;
import java.io.IOException;

/** Where the Parquet files of a run go. */
public interface FileOutputs {
  /** Starts a file of a partition, or of none. Several threads may call this. */
  OutputFile open(String partition) throws IOException;

  /** Takes a finished file, in the order in which the result is to name them. */
  void add(String partition, OutputFile file, FileSummary summary) throws IOException;
}
