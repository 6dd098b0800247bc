package dev.joist.iceberg.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * Adds the new columns of a batch (the records of one load) to a table, or defines a new table from
 * the batch's schema.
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
  private final List<FieldPath> added = new ArrayList<>();
  private final List<FieldPath> addedJson = new ArrayList<>();

  public SchemaEvolution(
      @Nullable TableMetadata table,
      Columns columns,
      Type.Struct schema,
      ConversionOptions options,
      LastingOptions lasting) {
    this.schema = schema;
    this.lasting = lasting;
    layout = options.layout();
    files = options.files();
    int formatVersion =
        table != null
            ? table.formatVersion()
            : Integer.parseInt(requireNonNull(newProperties().get(TableProperties.FORMAT_VERSION)));
    compare(schema, FieldPath.ROOT, columns, /* takesNanos= */ formatVersion > 2);
    for (FieldPath field :
        Stream.concat(layout.keyAndOrder().stream(), layout.partitioning().fields().stream())
            .toList()) {
      if (schema.at(field).isEmpty()) {
        throw new JoistException(
            field
                + " gives the rows their key, order or partition, but has no column of its own; declare its type with "
                + Option.TYPE);
      }
    }
  }

  /** Returns the paths of the new columns. A new struct is listed without its fields. */
  public List<FieldPath> added() {
    return added;
  }

  /**
   * Returns the schema for a new table. The catalog replaces its field ids when it creates the
   * table.
   */
  public Schema newSchema() {
    return IdentifierFields.newSchema(schema, layout.primaryKey());
  }

  public PartitionSpec newSpec() {
    Schema fresh = newSchema();
    Columns columns = new Columns(fresh, Map.of());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(fresh);
    for (Partition partition : ((HiddenPartitions) layout.partitioning()).asked()) {
      String source = fresh.findColumnName(columns.id(partition.field()).orElseThrow());
      try {
        spec =
            partition.unit() == null
                ? spec.identity(source)
                : switch (partition.unit()) {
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
    Map<String, String> properties = new HashMap<>(WriteProperties.ofNewTable(files));
    properties.putAll(lasting.requested().values());
    return properties;
  }

  /**
   * Adds the missing columns and Joist's table properties in a transaction. Returns the table's
   * columns after the change.
   */
  public Columns applyTo(Transaction transaction) {
    Table table = transaction.table();
    Columns before = Columns.of(((BaseTransaction) transaction).currentMetadata());
    List<FieldPath> lacking = added.stream().filter(path -> before.id(path).isEmpty()).toList();
    if (!lacking.isEmpty()) {
      UpdateSchema update = transaction.updateSchema();
      for (FieldPath path : lacking) {
        add(path, table, before, update);
      }
      update.commit();
    }
    TableMetadata evolved = ((BaseTransaction) transaction).currentMetadata();
    Columns after = lacking.isEmpty() ? before : Columns.of(evolved);
    Map<String, String> properties = lasting.missingFrom(evolved);
    properties.put(
        JoistProperties.JSON_COLUMNS,
        JoistProperties.text(
            Stream.concat(after.json().stream(), ids(addedJson, after).stream())
                .sorted()
                .toList()));
    properties.put(
        JoistProperties.PRIMARY_KEY, JoistProperties.text(ids(layout.primaryKey(), after)));
    properties.put(
        JoistProperties.ORDER_BY,
        JoistProperties.text(ids(Stream.ofNullable(layout.orderBy()).toList(), after)));
    properties.put(JoistProperties.COLUMN_NAMES, JoistProperties.columnNames(evolved, properties));
    // Keep longer lower and upper bounds for new primary key columns. Nested columns are left out:
    // the metrics property has the column's full path in its name, and Iceberg fails to update that
    // name when a parent struct is renamed.
    for (int key :
        ids(
            layout.primaryKey().stream()
                .filter(added::contains)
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
      UpdateProperties update = transaction.updateProperties();
      properties.forEach(update::set);
      update.commit();
    }
    return after;
  }

  private void add(FieldPath path, Table table, Columns columns, UpdateSchema update) {
    int last = path.steps().size() - 1;
    String name = ((FieldPath.Key) path.steps().get(last)).name();
    if (last == 0
        && table.spec().fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name))) {
      throw new JoistException(
          "the new field "
              + path
              + " has the name of one of the table's partition fields; rename it in a recipe");
    }
    String parent =
        last == 0
            ? null
            : table
                .schema()
                .findColumnName(
                    columns.id(new FieldPath(path.steps().subList(0, last))).orElseThrow());
    update.addColumn(parent, name, IcebergTypes.of(schema.at(path).orElseThrow()));
  }

  private void compare(Type type, FieldPath path, Columns columns, boolean takesNanos) {
    boolean isNew = columns.id(path).isEmpty();
    if (isNew
        && columns
            .id(new FieldPath(path.steps().subList(0, path.steps().size() - 1)))
            .isPresent()) {
      added.add(path);
    }
    if (isNew && TypeQueries.isJson(type)) {
      addedJson.add(path);
    }
    if (!takesNanos && TypeQueries.hasNanos(type)) {
      throw new JoistException(
          path
              + " has nanoseconds, which only a table of format version 3 holds; declare a timestamp, and add "
              + Option.NORMALIZE_TIMES);
    }
    switch (type.form()) {
      case LEAF -> {}
      case LIST -> compare(((Type.ListOf) type).element(), path.element(), columns, takesNanos);
      case MAP -> compare(((Type.MapOf) type).value(), path.mapValue(), columns, takesNanos);
      case STRUCT ->
          ((Type.Struct) type)
              .fields()
              .forEach(field -> compare(field.type(), path.key(field.name()), columns, takesNanos));
    }
  }

  private static List<Integer> ids(List<FieldPath> paths, Columns columns) {
    return paths.stream().map(path -> columns.id(path).orElseThrow()).toList();
  }
}
