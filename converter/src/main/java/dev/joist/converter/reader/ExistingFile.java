package dev.joist.converter.reader;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/**
 * The row count of an existing Parquet file, and whether Joist wrote it, both read from its footer.
 */
public record ExistingFile(long rows, boolean byJoist) {
  /** How {@code created_by} starts in the footer of a file that Joist wrote. */
  public static final String JOIST_WRITER = "joist version ";

  private static final int TAIL_BYTES = 8;

  /** Reads a file's footer. Returns empty if the file is not Parquet, or its footer is damaged. */
  public static Optional<ExistingFile> read(PathInfo file) throws IOException {
    return footer(file.path(), file.isFile() ? file.size() : 0, /* skipRowGroups= */ true)
        .map(
            footer ->
                new ExistingFile(
                    footer.getNum_rows(),
                    String.valueOf(footer.getCreated_by()).startsWith(JOIST_WRITER)));
  }

  static Optional<FileMetaData> footer(StoragePath path, long size, boolean skipRowGroups)
      throws IOException {
    if (size < TAIL_BYTES) {
      return Optional.empty();
    }
    ByteBuffer tail;
    try (InputStream in = path.open(size - TAIL_BYTES)) {
      tail = ByteBuffer.wrap(in.readNBytes(TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    }
    long start = size - TAIL_BYTES - Integer.toUnsignedLong(tail.getInt());
    if (start < 0 || !US_ASCII.decode(tail).toString().equals("PAR1")) {
      return Optional.empty();
    }
    // Read the footer into memory first. Otherwise an I/O error inside the parser would be mistaken
    // for a damaged file.
    byte[] footer;
    try (InputStream in = path.fetch(start, size)) {
      footer = in.readNBytes((int) Math.min(Integer.MAX_VALUE, size - start));
    }
    try {
      return Optional.of(Util.readFileMetaData(new ByteArrayInputStream(footer), skipRowGroups));
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }
}
