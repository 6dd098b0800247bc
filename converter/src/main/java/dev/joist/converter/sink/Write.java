package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.List;

/**
 * The files that one run writes under its final schema. The commit method is not part of this
 * interface, because its return type differs between implementations.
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
   * Prepares this write to run on a cluster. The result lets remote tasks write the files, and lets
   * the driver add those files to this write.
   */
  Delegation<?> delegate() throws IOException;

  /** Returns how many rows the added files have. */
  default long rows() {
    return files().stream().mapToLong(Result.Output::rows).sum();
  }
}
