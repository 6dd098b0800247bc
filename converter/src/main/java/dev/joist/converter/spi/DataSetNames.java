package dev.joist.converter.spi;

import dev.joist.inference.JoistException;
import java.util.Locale;

/** The names in a directory that holds a data set. */
public final class DataSetNames {
  private DataSetNames() {}

  public static String file(int number) {
    return String.format(Locale.ROOT, "part-%05d.parquet", number);
  }

  /**
   * Returns whether a file or directory could be part of a data set, and so may be replaced with
   * one.
   */
  public static boolean belongs(String name, boolean directory) {
    return directory
        ? name.indexOf('=') > 0
        : name.matches("\\.?(part-.*\\.parquet|_SUCCESS)(\\.crc)?");
  }

  public static JoistException notReplaced(Object output, Object stranger) {
    return new JoistException(
        output
            + " is not replaced, since "
            + stranger
            + " is not part of a data set that Joist writes");
  }
}
