package dev.joist.iceberg.internal.schema;

import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.transforms.Transforms;

/**
 * The steps that give a table its required columns, and in a rebuild another key or partitioning.
 * Each does nothing if the table is as it should be.
 */
final class LayoutUpdate {
  private LayoutUpdate() {}

  /**
   * Takes away the partitioning and the sort order if they do not stay, since Iceberg keeps their
   * columns from being dropped.
   */
  static void release(
      Transaction transaction, Columns columns, ColumnDiff diff, HiddenPartitions partitions) {
    Table table = transaction.table();
    if (table.sortOrder().fields().stream()
        .anyMatch(field -> diff.removes(columns.path(field.sourceId()).orElseThrow()))) {
      transaction.replaceSortOrder().commit();
    }
    if (!TableLayout.levels(table.spec(), columns).equals(partitions.levels())
        || partitions.fields().stream().anyMatch(diff::removes)) {
      UpdatePartitionSpec update = transaction.updateSpec();
      table.spec().fields().forEach(field -> update.removeField(field.name()));
      update.commit();
    }
  }

  static void partition(Transaction transaction, Columns columns, HiddenPartitions partitions) {
    Table table = transaction.table();
    if (table.spec().isPartitioned() || partitions.levels().isEmpty()) {
      return;
    }
    UpdatePartitionSpec update = transaction.updateSpec();
    try {
      for (HiddenPartitions.Level level : partitions.levels()) {
        update.addField(
            Expressions.transform(
                table.schema().findColumnName(columns.id(level.field()).orElseThrow()),
                Transforms.fromString(level.transform())));
      }
      update.commit();
    } catch (IllegalArgumentException | ValidationException e) {
      throw new JoistException(
          "the partitioning does not suit the new columns; give another with "
              + Option.PARTITION_BY
              + ": "
              + e.getMessage(),
          e);
    }
  }

  /**
   * Makes just these fields of structs required, and these the identifier fields. Every row must
   * have a value for them.
   */
  static void require(
      Transaction transaction,
      Columns columns,
      Predicate<FieldPath> isRequired,
      Set<Integer> identifiers) {
    Schema schema = transaction.table().schema();
    List<FieldPath> wrong =
        columns.paths().stream()
            .filter(path -> path.last() instanceof FieldPath.Key)
            .filter(
                path ->
                    schema.findField(columns.id(path).orElseThrow()).isRequired()
                        != isRequired.test(path))
            .toList();
    if (wrong.isEmpty() && identifiers.equals(schema.identifierFieldIds())) {
      return;
    }
    UpdateSchema update = transaction.updateSchema().allowIncompatibleChanges();
    for (FieldPath path : wrong) {
      String name = schema.findColumnName(columns.id(path).orElseThrow());
      if (isRequired.test(path)) {
        update.requireColumn(name);
      } else {
        update.makeColumnOptional(name);
      }
    }
    update.setIdentifierFields(identifiers.stream().map(schema::findColumnName).toList()).commit();
  }
}
