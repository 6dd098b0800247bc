package dev.joist.iceberg.internal.load;

import dev.joist.converter.key.ExistingKeys;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.retype.ColumnRewrite;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.Type;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Table;

/**
 * A table with the new columns of a batch (the records of one load) already added, but without the
 * batch's rows.
 *
 * @param stored the table's existing rows, which an upsert may replace; empty for a table without a
 *     primary key
 * @param rewrite the rewriting of the files whose columns change type; empty if no type changes, or
 *     no stored row stays
 */
record EvolvedTable(
    SchemaEvolution evolution,
    Table table,
    Columns columns,
    Optional<StoredRows> stored,
    ExistingKeys existingKeys,
    Optional<ColumnRewrite> rewrite) {
  /**
   * Evolves the table in a transaction that is never committed, to learn the ids of the new
   * columns.
   */
  static EvolvedTable of(
      LoadPlan plan,
      Type.Struct schema,
      SchemaEvolution evolution,
      PinnedTransaction trial,
      LedgerUpdate update)
      throws IOException {
    Columns columns = evolution.applyTo(trial.transaction());
    Table table = trial.tableSoFar();
    TableState base = plan.table();
    Optional<StoredRows> stored =
        plan.hasKey()
            ? Optional.of(
                new StoredRows(
                    table,
                    columns,
                    plan.options().layout(),
                    schema,
                    base.ledger(),
                    update,
                    base.connection().io()))
            : Optional.empty();
    boolean changesTypes = !evolution.diff().replaced().isEmpty();
    if (changesTypes) {
      plan.checkCanChangeTypes();
    }
    ExistingKeys keys =
        stored.map(rows -> plan.keepsRows() ? rows : rows.asReplaced()).orElse(ExistingKeys.NONE);
    return new EvolvedTable(
        evolution,
        table,
        columns,
        stored,
        keys,
        changesTypes && plan.keepsRows()
            ? Optional.of(
                new ColumnRewrite(base, plan.columns(), table, columns, schema, evolution.diff()))
            : Optional.empty());
  }

  /**
   * Returns, by the location of their data file, the stored rows that the batch replaces or
   * deletes.
   */
  Map<String, BitSet> displacedRows() {
    return stored.map(StoredRows::displacedRows).orElse(Map.of());
  }
}
