package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.List;

/**
 * The files that one run writes under its final schema. This interface has no commit method: each
 * implementation has its own, which returns what was committed.
 */
public interface Write extends FileOutputs {
  /** Returns the tree of Parquet columns to write, with the field ids that the output requires. */
  Node columns();

  /**
   * Returns the primary keys that the output already holds, which the records of this run are
   * matched against.
   */
  default ExistingKeys existingKeys() {
    return ExistingKeys.NONE;
  }

  /** Returns the files that were added so far. */
  List<Result.Output> files();

  /**
   * Returns the means for tasks on other machines to write this output's files, and for the driver
   * to add those files here.
   */
  Delegation<?> delegate() throws IOException;

  /** Returns how many rows the added files have. */
  default long rows() {
    return files().stream().mapToLong(Result.Output::rows).sum();
  }
}
