package dev.joist.converter.spi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.spi.source.Splits;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.Util;
import dev.joist.validator.spi.Check;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** What {@code --overwrite} may replace. */
public final class Replacement {
  private static final int TAIL_BYTES = 8;

  private Replacement() {}

  /** Returns the rows of a file of a data set; empty if Joist did not write it. */
  public static OptionalLong rowsIfOurs(String name, long size, Splits.Opener file)
      throws IOException {
    if (!DataSetNames.isData(name)) {
      return DataSetNames.isMarker(name) ? OptionalLong.of(0) : OptionalLong.empty();
    }
    return footer(size, file)
        .filter(footer -> String.valueOf(footer.getCreated_by()).startsWith("joist version "))
        .stream()
        .mapToLong(FileMetaData::getNum_rows)
        .findFirst();
  }

  /** Returns the rows of a Parquet file; none for anything else. */
  public static long rowsOf(Path file) throws IOException {
    return Files.isRegularFile(file)
        ? footer(Files.size(file), openerOf(file)).map(FileMetaData::getNum_rows).orElse(0L)
        : 0;
  }

  public static Splits.Opener openerOf(Path file) {
    return offset -> {
      InputStream in = Files.newInputStream(file);
      in.skipNBytes(offset);
      return in;
    };
  }

  /** An export that failed is often empty, and a profile must not let it wipe the last good one. */
  public static boolean needsAnEmptyOutput(Check check, Result result) {
    boolean noRows = result.fields().stream().allMatch(field -> field.places() == 0);
    return noRows && (result.records() == 0 || result.rejects() > 0) && !check.allowsEmptyInput();
  }

  public static JoistException wouldBeWiped(Object output) {
    return new JoistException(
        output
            + " is not replaced, since it has rows and the input has no good record; if that is meant, add --allow empty-file");
  }

  public static JoistException needsOverwrite(Object dataSet) {
    return new JoistException(
        dataSet
            + " exists; --overwrite replaces it whole, so all its partitions would go, also those that this input lacks");
  }

  public static JoistException notOurs(Object dataSet, Object stranger) {
    return new JoistException(
        dataSet
            + " is not replaced, since "
            + stranger
            + " is not part of a data set that Joist wrote");
  }

  private static Optional<FileMetaData> footer(long size, Splits.Opener file) throws IOException {
    if (size < TAIL_BYTES) {
      return Optional.empty();
    }
    ByteBuffer tail;
    try (InputStream in = file.at(size - TAIL_BYTES)) {
      tail = ByteBuffer.wrap(in.readNBytes(TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    }
    long start = size - TAIL_BYTES - Integer.toUnsignedLong(tail.getInt());
    if (start < 0 || !US_ASCII.decode(tail).toString().equals("PAR1")) {
      return Optional.empty();
    }
    try (InputStream in = new BufferedInputStream(file.at(start))) {
      try {
        return Optional.of(Util.readFileMetaData(in, /* skipRowGroups= */ true));
      } catch (IOException damaged) {
        return Optional.empty();
      }
    }
  }
}
