package dev.joist.converter.sink;

import dev.joist.converter.parquet.FileSummary;
import dev.joist.core.storage.OutputFile;
import java.io.IOException;

/** Where the Parquet files of a run go. */
public interface FileOutputs {
  /**
   * Opens a new file in a partition. The partition is the empty string if the output has none.
   * Several threads may call this.
   */
  OutputFile open(String partition) throws IOException;

  /**
   * Adds a finished file to the output. The run's result lists the files in the order in which they
   * are added.
   */
  void add(String partition, OutputFile file, FileSummary summary) throws IOException;
}
