package dev.joist.iceberg.internal.retype;

import dev.joist.converter.column.Rows;
import dev.joist.converter.reader.RowSource;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.schema.ColumnDiff;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.FaultLog;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.validator.check.ValidatorSettings;
import java.io.IOException;

/**
 * Takes stored rows through the usual scan, which checks every value against a table's new columns.
 */
final class ValueConversion {
  private final Declared columns;
  private final ScanOptions options;
  private final ColumnDiff diff;

  ValueConversion(Declared columns, ColumnDiff diff) {
    this.columns = columns;
    this.diff = diff;
    options = ValidatorSettings.checkOf(columns).scan();
  }

  /**
   * @throws Misfit if a value does not fit. The rows that were passed on must then be thrown away.
   */
  void convert(RowSource stored, Workers workers, TaskQueue.Taker<Rows> taker) throws IOException {
    try (Scan scan = new Scan(new Feed(stored.asInput(), Reshaper.NONE), options, workers)) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        FaultLog faults = scan.evidence().faults();
        if (!faults.isEmpty()) {
          throw new Misfit(diff, faults.findings().get(0).path());
        }
        taker.take(Rows.of(chunk));
      }
      checkHasColumns(columns, scan.evidence().shape(), FieldPath.ROOT);
    }
  }

  /** A table's structs take new keys, but here no column would be added for them. */
  private void checkHasColumns(Declared column, Shape shape, FieldPath path) {
    switch (column.form()) {
      case NOTHING -> {
        if (!shape.kinds().isEmpty()) {
          throw new Misfit(diff, path);
        }
      }
      case LEAF -> {}
      case LIST ->
          checkHasColumns(column.child(FieldPath.Each.ELEMENT), shape.elements(), path.element());
      case MAP ->
          checkHasColumns(
              column.child(FieldPath.Each.MAP_VALUE), shape.memberValues(), path.mapValue());
      case STRUCT -> {
        if (shape.isFolded()) {
          throw new Misfit(diff, path);
        }
        shape
            .members()
            .forEach(
                (key, member) ->
                    checkHasColumns(column.child(new FieldPath.Key(key)), member, path.key(key)));
      }
    }
  }
}
