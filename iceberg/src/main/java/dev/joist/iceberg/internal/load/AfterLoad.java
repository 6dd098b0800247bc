package dev.joist.iceberg.internal.load;

import dev.joist.converter.pipeline.Engine;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.maintenance.Maintenance;
import dev.joist.iceberg.internal.maintenance.VersionHint;
import dev.joist.inference.Result;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What follows the commit of a load: moving its rejects, updating the version hint, and the table's
 * maintenance.
 */
final class AfterLoad {
  private AfterLoad() {}

  /**
   * Returns the load's result with any notes. A failure only adds a note, because the rows are
   * committed and an exception could make the caller send them again.
   *
   * @param before the table as it was before the load
   * @param onFailure is run if something is left undone
   */
  static Result run(
      TableState before,
      @Nullable StoragePath rejects,
      Engine engine,
      Result loaded,
      Runnable onFailure) {
    Result result = loaded;
    try {
      TableState now = TableState.of(before.connection());
      if (now.metadata() != null) {
        PendingRejects.settle(now, rejects);
        VersionHint.update(now);
        for (String note : Maintenance.afterLoad(before, now, engine.isDistributed())) {
          result = result.withNote(note);
        }
      }
      return result;
    } catch (IOException | RuntimeException e) {
      onFailure.run();
      return result.withNote(
          "the load is committed, and the next one will finish the table's maintenance"
              + (Thread.currentThread().isInterrupted()
                  ? ""
                  : ": "
                      + Failures.worded(e, "maintain", before.connection().address()).template()));
    }
  }
}
