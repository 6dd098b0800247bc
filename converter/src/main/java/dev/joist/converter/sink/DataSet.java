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

/** A directory of Parquet files in Hive's layout. Only one that Joist wrote is ever replaced. */
final class DataSet {
  private static final Pattern DATA = Pattern.compile("part-\\d+\\.parquet");

  /** The files that Hadoop adds, which hold no data. */
  private static final Pattern MARKER =
      Pattern.compile("_SUCCESS|\\.(part-\\d+\\.parquet|_SUCCESS)\\.crc");

  private DataSet() {}

  /** Returns the name of one of a partition's files, from the top of the data set. */
  static String file(String directory, int number) {
    return (directory.isEmpty() ? "" : directory + "/")
        + String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  /**
   * Says why a data set could not be published at a path, or returns the rows that it would
   * replace.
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

  private static StorageException notOurs(StoragePath top, StoragePath stranger) {
    return new StorageException(
        top
            + " is not replaced, since "
            + stranger
            + " is not part of a data set that Joist wrote");
  }
}
