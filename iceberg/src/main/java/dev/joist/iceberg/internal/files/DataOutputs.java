package dev.joist.iceberg.internal.files;

import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.sink.FileOutputs;
import dev.joist.core.storage.OutputFile;
import dev.joist.iceberg.internal.schema.HiddenPartitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.StructLike;

/**
 * Opens the data files that one machine writes for a commit, and collects an Iceberg {@link
 * DataFile} for each finished file.
 */
public final class DataOutputs implements FileOutputs {
  private final NewFiles files;
  private final DataFileFactory dataFiles;
  private final Function<String, StructLike> partitions;
  private final List<DataFile> finished = new ArrayList<>();

  /** Creates outputs for partitions that are named as {@link HiddenPartitions} names them. */
  public DataOutputs(NewFiles files, DataFileFactory dataFiles) {
    this(files, dataFiles, name -> HiddenPartitions.values(name, dataFiles.spec()));
  }

  /** Creates outputs that get a partition's values from its name with the given function. */
  public DataOutputs(
      NewFiles files, DataFileFactory dataFiles, Function<String, StructLike> partitions) {
    this.partitions = partitions;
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
      finished.add(dataFiles.describe(location, partitions.apply(partition), summary));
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
