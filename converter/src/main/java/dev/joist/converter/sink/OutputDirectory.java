package dev.joist.converter.sink;

import dev.joist.converter.reader.ExistingFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Names and checks the files of a data set: a directory of Parquet files in Hive's layout. Such a
 * directory is replaced only if Joist wrote every data file in it.
 */
final class OutputDirectory {
  private static final Pattern DATA = Pattern.compile("part-\\d+\\.parquet");

  /** Matches the marker and checksum files that Hadoop adds, which hold no data. */
  private static final Pattern MARKER =
      Pattern.compile("_SUCCESS|\\.(part-\\d+\\.parquet|_SUCCESS)\\.crc");

  private OutputDirectory() {}

  /**
   * Returns the path of a partition's file relative to the data set, such as {@code
   * k=1/part-00000.parquet}.
   */
  static String file(String directory, int number) {
    return (directory.isEmpty() ? "" : directory + "/")
        + String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  /**
   * Checks that a data set may be written at a path, and returns how many existing rows it would
   * replace. Throws if the path exists and {@code overwrite} is false, or if it holds files that
   * Joist did not write.
   */
  static long checkReplaceable(StoragePath path, boolean overwrite) throws IOException {
    Optional<PathInfo> old = path.stat();
    if (old.isEmpty()) {
      return 0;
    }
    if (!overwrite) {
      throw new StorageException(
          path
              + " exists; "
              + Option.OVERWRITE
              + " replaces it whole, so all its partitions would go, also those that this input lacks");
    }
    if (!old.get().isDirectory()) {
      throw notOurs(path, path);
    }
    return rowsIn(path, path);
  }

  private static long rowsIn(StoragePath directory, StoragePath top) throws IOException {
    long rows = 0;
    for (PathInfo entry : directory.list()) {
      String name = entry.path().fileName();
      if (entry.link()) {
        throw notOurs(top, entry.path());
      }
      if (entry.isDirectory() && name.indexOf('=') > 0) {
        rows += rowsIn(entry.path(), top);
      } else if (!entry.isFile() || !MARKER.matcher(name).matches()) {
        Optional<ExistingFile> file =
            DATA.matcher(name).matches() ? ExistingFile.read(entry) : Optional.empty();
        rows +=
            file.filter(ExistingFile::byJoist).orElseThrow(() -> notOurs(top, entry.path())).rows();
      }
    }
    return rows;
  }

  private static StorageException notOurs(StoragePath top, StoragePath foreignFile) {
    return new StorageException(
        top
            + " is not replaced, since "
            + foreignFile
            + " is not part of a data set that Joist wrote");
  }
}
