package dev.joist.converter.expectation;

import dev.joist.converter.compare.ValueFilter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a table has and keeps, as the rules about a whole data set see them. A table that
 * does not exist yet has none.
 */
public interface StoredTable {

  /** Returns a text that is the same for two views of one table, and for no other. */
  String identity();

  /**
   * Returns whether the input names files that are loaded already. Their rows are then counted by
   * way of the table's.
   */
  boolean holdsRestOfInput();

  /**
   * Returns a view that also has the rows which the load replaces or deletes by their primary key.
   */
  StoredTable beforeReplacing();

  /**
   * Returns how many rows there are, or any number from {@code enough} on if there are that many.
   */
  long count(long enough) throws IOException;

  /**
   * Returns some fields of the rows as an input, with one source for each data file. It has no
   * source if the table lacks one of the fields.
   *
   * @param filter if not null, files that have none of its values may be left out
   */
  Feed read(List<FieldPath> fields, @Nullable ValueFilter filter) throws IOException;

  /**
   * Turns a place in an input that {@link #read} gave into the row's position in its data file,
   * from 1.
   */
  Location positionOf(Location line) throws IOException;
}
