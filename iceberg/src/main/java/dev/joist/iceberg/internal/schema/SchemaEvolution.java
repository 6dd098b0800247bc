package dev.joist.iceberg.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.key.Order;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.validator.output.ColumnFlag;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * Gives a table the columns of a batch (the records of one load), or defines a new table from the
 * batch's schema.
 */
public final class SchemaEvolution {

  /**
   * Iceberg's metrics mode for primary key columns. An upsert uses each data file's lower and upper
   * bounds to skip files that cannot contain a key. Iceberg's default truncates those bounds to 16
   * characters, which is too few for keys that share a long prefix.
   */
  private static final String KEY_METRICS_MODE = "truncate(256)";

  private final Type.Struct schema;
  private final Layout layout;
  private final FileOptions files;
  private final LastingOptions lasting;
  private final Declared checked;
  private final ColumnDiff diff;
  private final boolean isNewTable;
  private final boolean rebuilds;

  /**
   * @param rebuilds whether all rows are written anew, so that the key and the partitioning may
   *     change
   */
  public SchemaEvolution(
      @Nullable TableMetadata table,
      Columns columns,
      Type.Struct schema,
      ConversionOptions options,
      Declared checked,
      LastingOptions lasting,
      boolean rebuilds) {
    this.schema = schema;
    this.lasting = lasting;
    this.rebuilds = rebuilds;
    layout = options.layout();
    files = options.files();
    isNewTable = table == null;
    this.checked = checked;
    diff = new ColumnDiff(columns.declared(), schema, checked, /* mayDrop= */ rebuilds);
    int formatVersion =
        table != null
            ? table.formatVersion()
            : Integer.parseInt(requireNonNull(newProperties().get(TableProperties.FORMAT_VERSION)));
    TypeQueries.byPath(schema)
        .forEach(
            (path, type) -> {
              if (formatVersion <= 2 && TypeQueries.hasNanos(type)) {
                throw new JoistException(
                    path
                        + " has nanoseconds, which only a table of format version 3 holds; declare it "
                        + type.label().replace("-nanos", "")
                        + ", and add "
                        + Option.NORMALIZE_TIMES);
              }
            });
    if (table != null
        && TableLayout.hasSecondBranch(table)
        && !(diff.replaced().isEmpty() && diff.dropped().isEmpty())) {
      throw new JoistException(
          "the table has a second branch, which would be read with the changed columns; drop that branch first");
    }
    for (FieldPath field :
        Stream.concat(layout.keyAndOrder().stream(), layout.partitioning().fields().stream())
            .toList()) {
      if (schema.at(field).isEmpty()) {
        throw new JoistException(
            field
                + " gives the rows their key, order or partition, but has no column of its own; "
                + (rebuilds
                    ? "keep it, or give another "
                        + Option.PRIMARY_KEY
                        + ", "
                        + Option.ORDER_BY
                        + " or "
                        + Option.PARTITION_BY
                    : "declare its type with " + Option.TYPE));
      }
    }
  }

  public ColumnDiff diff() {
    return diff;
  }

  /**
   * Returns the schema for a new table. The catalog replaces its field ids when it creates the
   * table.
   */
  public Schema newSchema() {
    return IdentifierFields.newSchema(schema, layout.key().identifying());
  }

  public PartitionSpec newSpec() {
    Schema fresh = newSchema();
    Columns columns = new Columns(fresh, Map.of());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(fresh);
    for (Partition partition : ((HiddenPartitions) layout.partitioning()).asked()) {
      String source = fresh.findColumnName(columns.id(partition.field()).orElseThrow());
      try {
        spec =
            partition.buckets() > 0
                ? spec.bucket(source, partition.buckets())
                : partition.unit() == null
                    ? spec.identity(source)
                    : switch (partition.unit()) {
                      case YEAR -> spec.year(source);
                      case MONTH -> spec.month(source);
                      case DAY -> spec.day(source);
                      case HOUR -> spec.hour(source);
                    };
        spec.build();
      } catch (IllegalArgumentException | ValidationException e) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(partition) + " does not suit a table: " + e.getMessage(),
            e);
      }
    }
    return spec.build();
  }

  public Map<String, String> newProperties() {
    return lasting.requested().appliedTo(WriteProperties.ofNewTable(files));
  }

  /**
   * Changes the columns and sets Joist's table properties in a transaction. Returns the table's
   * columns after the change.
   */
  public Columns applyTo(Transaction transaction) {
    Table table = transaction.table();
    int lastOldId = isNewTable ? 0 : metadataOf(transaction).lastColumnId();
    if (!isNewTable) {
      changeColumns(transaction);
    }
    TableMetadata evolved = metadataOf(transaction);
    Columns after = Columns.of(evolved);
    List<FieldPath> json =
        TypeQueries.byPath(schema).entrySet().stream()
            .filter(column -> TypeQueries.isJson(column.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    Map<String, String> properties = lasting.missingFrom(evolved);
    properties.put(
        JoistProperties.JSON_COLUMNS,
        JoistProperties.text(
            Stream.concat(after.json().stream(), ids(json, after).stream())
                .distinct()
                .sorted()
                .toList()));
    properties.put(
        JoistProperties.PRIMARY_KEY,
        JoistProperties.text(
            ids(layout.key().fields(), after),
            Collections.nCopies(
                layout.key().fields().size(),
                layout.key().isOfParent() ? JoistProperties.PARENT : "")));
    properties.put(
        JoistProperties.ORDER_BY,
        JoistProperties.text(
            ids(layout.orderFields(), after),
            layout.order().stream()
                .map(
                    order ->
                        order.isDescending()
                            ? Order.DESCENDING
                            : layout.order().size() > 1 ? JoistProperties.ASCENDING : "")
                .toList()));
    properties.put(JoistProperties.COLUMN_NAMES, JoistProperties.columnNames(evolved, properties));
    // Keep longer lower and upper bounds for new primary key columns. Nested columns are left out:
    // the metrics property has the column's full path in its name, and Iceberg fails to update that
    // name when a parent struct is renamed.
    for (int key :
        ids(
            layout.key().fields().stream()
                .filter(path -> rebuilds || after.id(path).orElseThrow() > lastOldId)
                .filter(path -> path.steps().size() == 1)
                .toList(),
            after)) {
      properties.put(
          TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + table.schema().findColumnName(key),
          KEY_METRICS_MODE);
    }
    // What the user asks for wins over the metrics mode above.
    properties.keySet().removeAll(lasting.requested().values().keySet());
    properties.entrySet().removeAll(table.properties().entrySet());
    properties.putAll(lasting.requested().missingFrom(evolved));
    if (!properties.isEmpty()) {
      RequestedProperties.stage(properties, transaction);
    }
    // Only now do the properties say which of the new columns are JSON text.
    return diff.replaced().isEmpty() ? after : Columns.of(metadataOf(transaction));
  }

  private void changeColumns(Transaction transaction) {
    Columns before = Columns.of(metadataOf(transaction));
    HiddenPartitions partitions = (HiddenPartitions) layout.partitioning();
    if (rebuilds) {
      LayoutUpdate.release(transaction, before, diff, partitions);
    }
    ColumnUpdate.apply(transaction, before, schema, diff);
    if (!rebuilds && diff.replaced().isEmpty()) {
      return;
    }
    Columns after = Columns.of(metadataOf(transaction));
    Schema current = transaction.table().schema();
    Set<FieldPath> ofKey =
        IdentifierFields.requiredFor(layout.key().identifying(), schema).stream()
            .map(
                names ->
                    new FieldPath(names.stream().<FieldPath.Step>map(FieldPath.Key::new).toList()))
            .collect(Collectors.toSet());
    LayoutUpdate.require(
        transaction,
        after,
        path ->
            checked.memberAt(path).filter(column -> column.has(ColumnFlag.NOT_NULL)).isPresent()
                || (rebuilds
                    ? ofKey.contains(path)
                    : current.findField(after.id(path).orElseThrow()).isRequired()),
        !rebuilds
            ? current.identifierFieldIds()
            : ofKey.isEmpty() ? Set.of() : Set.copyOf(ids(layout.key().identifying(), after)));
    if (rebuilds) {
      LayoutUpdate.partition(transaction, after, partitions);
    }
  }

  private static TableMetadata metadataOf(Transaction transaction) {
    return ((BaseTransaction) transaction).currentMetadata();
  }

  private static List<Integer> ids(List<FieldPath> paths, Columns columns) {
    return paths.stream().map(path -> columns.id(path).orElseThrow()).toList();
  }
}
