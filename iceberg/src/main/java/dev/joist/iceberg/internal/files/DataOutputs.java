package dev.joist.iceberg.internal.files;

import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.sink.FileOutputs;
import dev.joist.core.storage.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DataFile;

/**
 * Opens the data files that one machine writes for a load, and collects an Iceberg {@link DataFile}
 * for each finished file.
 */
public final class DataOutputs implements FileOutputs {
  private final NewFiles files;
  private final DataFileFactory dataFiles;
  private final List<DataFile> finished = new ArrayList<>();

  public DataOutputs(NewFiles files, DataFileFactory dataFiles) {
    this.files = files;
    this.dataFiles = dataFiles;
  }

  @Override
  public OutputFile open(String partition) throws IOException {
    return files.openDataFile();
  }

  @Override
  public void add(String partition, OutputFile file, FileSummary summary) throws IOException {
    String location = ((NewDataFile) file).location();
    if (summary.rows() > 0) {
      finished.add(dataFiles.describe(location, partition, summary));
    } else {
      files.io().path(location).delete();
    }
  }

  /**
   * Adds a data file that another machine has written, so that it is committed or deleted together
   * with the load's other files.
   */
  public void adopt(DataFile file) throws IOException {
    files.adopt(file.location());
    finished.add(file);
  }

  public List<DataFile> finished() {
    return finished;
  }
}
