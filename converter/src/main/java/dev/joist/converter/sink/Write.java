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
  /** Returns the column tree to write, with the field ids that the output requires. */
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

  /** Lets tasks on other machines write the files. */
  Delegation<?> delegate() throws IOException;

  /** Returns how many rows the added files have. */
  default long rows() {
    return files().stream().mapToLong(Result.Output::rows).sum();
  }
}
