package dev.joist.converter.spi;

import java.util.Locale;

/** The names in a directory that holds a data set. */
public final class DataSetNames {
  private DataSetNames() {}

  public static String file(int number) {
    return String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  public static boolean isPartition(String directory) {
    return directory.indexOf('=') > 0;
  }

  static boolean isData(String file) {
    return file.matches("part-\\d+\\.parquet");
  }

  /** Returns whether it is one of the files that Hadoop adds, which hold no data. */
  static boolean isMarker(String file) {
    return file.matches("_SUCCESS|\\.(part-\\d+\\.parquet|_SUCCESS)\\.crc");
  }
}
