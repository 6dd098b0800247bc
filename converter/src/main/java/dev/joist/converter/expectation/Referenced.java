package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.inference.FieldPath;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.IOException;
import java.util.Optional;

/** The data set to which a {@link BrokenReference} rule refers. */
public interface Referenced {
  String name();

  /**
   * Scans the data set's input, with its own recipes and checks. A load passes {@code mayBeEmpty},
   * since loaded files may have been removed. Returns empty if the input does not count.
   */
  Optional<ScannedRows> scanInput(FieldPath field, boolean mayBeEmpty) throws IOException;

  /**
   * Passes the data set's table to {@code reader}. Returns empty if the data set names no table.
   */
  <T> Optional<T> readTable(IOFunction<StoredTable, T> reader) throws IOException;
}
