package dev.joist.iceberg.internal.schema;

import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateSchema;
import org.jspecify.annotations.Nullable;

/** Makes a table's columns those of a batch's schema, in one of Iceberg's schema updates. */
final class ColumnUpdate {
  private final Table table;
  private final Columns before;
  private final Type.Struct schema;
  private final ColumnDiff diff;
  private final UpdateSchema update;

  private ColumnUpdate(
      Transaction transaction, Columns before, Type.Struct schema, ColumnDiff diff) {
    this.before = before;
    this.schema = schema;
    this.diff = diff;
    table = transaction.table();
    update = transaction.updateSchema();
  }

  static void apply(Transaction transaction, Columns before, Type.Struct schema, ColumnDiff diff) {
    if (!diff.added().isEmpty() || !diff.replaced().isEmpty() || !diff.dropped().isEmpty()) {
      new ColumnUpdate(transaction, before, schema, diff).commit();
    }
  }

  private void commit() {
    if (table.schema().identifierFieldIds().stream()
        .anyMatch(id -> diff.removes(before.path(id).orElseThrow()))) {
      update.setIdentifierFields(List.of());
    }
    Stream.concat(diff.dropped().stream(), diff.replaced().stream())
        .filter(this::hasLastingParent)
        .forEach(path -> update.deleteColumn(nameOf(path)));
    Stream.concat(diff.added().stream(), diff.replaced().stream())
        .filter(this::hasLastingParent)
        .map(FieldPath::parent)
        .distinct()
        .forEach(this::addFieldsOf);
    update.commit();
  }

  private boolean hasLastingParent(FieldPath path) {
    return !diff.removes(path.parent());
  }

  /**
   * Iceberg adds a field last, so one that belongs before a field that stays is then moved there.
   */
  private void addFieldsOf(FieldPath struct) {
    List<Type.Field> fields = ((Type.Struct) schema.at(struct).orElseThrow()).fields();
    String parent = struct.isRoot() ? null : nameOf(struct);
    String prefix = parent == null ? "" : parent + ".";
    Predicate<Type.Field> isNew =
        field ->
            before.id(struct.key(field.name())).isEmpty()
                || diff.replaced().contains(struct.key(field.name()));
    fields.stream().filter(isNew).forEach(field -> add(struct, parent, field));
    boolean precedesAnOldField = false;
    for (int i = fields.size() - 1; i >= 0; i--) {
      if (!isNew.test(fields.get(i))) {
        precedesAnOldField = true;
      } else if (precedesAnOldField) {
        update.moveBefore(prefix + fields.get(i).name(), prefix + fields.get(i + 1).name());
      }
    }
  }

  private void add(FieldPath struct, @Nullable String parent, Type.Field field) {
    FieldPath path = struct.key(field.name());
    if (parent == null
        && table.spec().fields().stream()
            .anyMatch(partition -> partition.name().equalsIgnoreCase(field.name()))) {
      throw new JoistException(
          "the new field "
              + path
              + " has the name of one of the table's partition fields; rename it in a recipe");
    }
    update.addColumn(
        parent,
        field.name(),
        IcebergTypes.of(field.type()),
        before.id(path).map(id -> table.schema().findField(id).doc()).orElse(null));
  }

  private String nameOf(FieldPath path) {
    return table.schema().findColumnName(before.id(path).orElseThrow());
  }
}
