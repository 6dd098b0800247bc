package dev.joist.converter.pipeline;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Source;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a run are read and written: in this process, or on a cluster. Commits always
 * happen in this process.
 */
public interface Engine {
  /** A task that reads one whole file, perhaps on another machine. */
  interface FileTask<T extends Serializable> extends Serializable {
    T read(Source file) throws IOException;
  }

  /**
   * Returns the storage in which the paths of outputs, tables and files of rejected records are
   * resolved.
   */
  Storage storage();

  /** Returns the storage in which an input's files are looked up. */
  Storage storageOf(Input input);

  /**
   * Returns whether other machines read the input and write the files. An output is then always a
   * directory.
   */
  boolean isDistributed();

  /** Throws {@link JoistException} if the engine cannot write to a caller's stream. */
  default void checkCanWriteToStream() {}

  /**
   * Throws {@link JoistException} if the engine cannot upsert, that is, match records against the
   * primary keys that a table already holds ({@link Write#existingKeys}).
   */
  default void checkCanUpsert() {}

  /** Throws {@link JoistException} if the engine cannot {@link #split} an input. */
  default void checkCanSplit() {}

  /**
   * Reads and checks the whole input, and writes nothing.
   *
   * @param table the table that the rows would be loaded into; null if the run is no load
   */
  Verdict validate(ConversionOptions options, Feed feed, @Nullable StoredTable table)
      throws IOException;

  /** Reads the whole input, and returns only what a scan finds. */
  Evidence scan(ConversionOptions options, Feed feed);

  /**
   * Reads the whole input for what another data set wants of its rows, whether or not they pass.
   */
  ScannedRows gather(ConversionOptions options, Feed feed, Wanted wanted) throws IOException;

  /**
   * Checks the input and, if it passes, writes all its rows and rejected records to {@code sink}.
   * Nothing is visible until the caller commits the returned write.
   */
  <W extends Write> Prepared<W> write(ConversionOptions options, Feed feed, Sink<W> sink)
      throws IOException;

  /**
   * Like {@link #write}, for an input that is split into parts by the value of a field.
   *
   * @param whole the options for what belongs to no part
   */
  <W extends Write> SplitConversion.Outcome<W> split(
      ConversionOptions whole, Feed feed, SplitConversion.Targets<W> targets) throws IOException;

  /** Runs a task on each file, and returns the results in the order of the files. */
  <T extends Serializable> List<T> readEach(List<Source> files, FileTask<T> task)
      throws IOException;
}
