package dev.joist.converter.reader;

import dev.joist.core.storage.PathInfo;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.Optional;

/** The row count of an existing Parquet file, and whether Joist wrote it, both from its footer. */
public record ExistingFile(long rows, boolean byJoist) {
  /** How {@code created_by} starts in the footer of a file that Joist wrote. */
  public static final String JOIST_WRITER = "joist version ";

  /** Reads a file's footer. Returns empty if the file is not Parquet, or its footer is damaged. */
  public static Optional<ExistingFile> read(PathInfo file) throws IOException {
    try {
      ParquetReader reader = ParquetReader.open(file.path(), file.isFile() ? file.size() : 0);
      return Optional.of(new ExistingFile(reader.rows(), reader.writer().startsWith(JOIST_WRITER)));
    } catch (JoistException unreadable) {
      return Optional.empty();
    }
  }
}
