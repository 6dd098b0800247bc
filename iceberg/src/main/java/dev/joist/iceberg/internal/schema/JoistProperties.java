package dev.joist.iceberg.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.inference.JoistException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;

/**
 * The {@code joist.*} table properties, which store the options that a table is loaded with, such
 * as its primary key. They refer to columns by field id, so that they stay right when a column is
 * renamed.
 */
public final class JoistProperties {
  static final String JSON_COLUMNS = "joist.json-columns";
  static final String PRIMARY_KEY = "joist.primary-key";
  static final String ORDER_BY = "joist.order-by";
  static final String DELETE_WHEN = "joist.delete-when";
  static final String NORMALIZE_TIMES = "joist.normalize-times";
  static final String NO_DATES = "joist.no-dates";
  static final String RECIPE = "joist.recipe";

  /**
   * The property that lets a copy of the table translate inherited field ids to its own. It maps
   * each field id in the other {@code joist.*} properties to its column name. It also holds the
   * UUID of the table that assigned the ids, as in {@code {"table": UUID, "1": "id"}}.
   */
  public static final String COLUMN_NAMES = "joist.column-names";

  private static final List<String> WITH_IDS = List.of(JSON_COLUMNS, PRIMARY_KEY, ORDER_BY);
  private static final String TABLE = "table";

  /** The property that says whether a load compacts the table, and removes its orphan files. */
  public static final String COMPACT = "joist.compact";

  /**
   * The property that says where the table's ledger lies, and which of its commits is the latest.
   */
  public static final String LEDGER = "joist.ledger";

  /**
   * The property that marks a ledger table. It holds the name of the table whose ledger that is.
   */
  public static final String LEDGER_OF = "joist.ledger-of";

  /**
   * The property that says how many snapshots a load leaves unexpired. If it is not set, a load
   * expires no snapshot.
   */
  public static final String SNAPSHOTS_KEPT = "joist.snapshots-kept";

  /**
   * The property with the sequence number of the last snapshot that changed a column's type or
   * rebuilt the table. If it is not the one that the current snapshot was loaded under, another
   * engine has moved the table across such a change.
   */
  public static final String RESHAPED_AT = "joist.reshaped-at";

  /** The properties that belong to a snapshot, so that a rollback takes them back too. */
  public static final List<String> OF_A_SNAPSHOT =
      List.of(PRIMARY_KEY, ORDER_BY, DELETE_WHEN, NORMALIZE_TIMES, NO_DATES, RECIPE, RESHAPED_AT);

  /**
   * The value that stands for an empty list of ids, since some catalogs drop a property whose value
   * is empty.
   */
  private static final String NONE = "none";

  /**
   * What follows each id of a parent key. A release that does not know such keys cannot read the
   * property, and so refuses the table.
   */
  static final String PARENT = ":parent";

  /**
   * What follows each ascending field in an order of several. A release that knows only one field
   * would otherwise ignore the rest.
   */
  static final String ASCENDING = ":asc";

  /** Marks a table of a split load, with the name that stands for all of them. */
  public static final String PART_OF = "joist.part-of";

  private JoistProperties() {}

  /**
   * Returns whether data files written for one version of a table can be committed to another
   * version. The table's identity, location, schema, partition spec and load options must be the
   * same.
   */
  public static boolean isSameShape(TableMetadata first, TableMetadata second) {
    return first.uuid().equals(second.uuid())
        && first.formatVersion() == second.formatVersion()
        && first.location().equals(second.location())
        && first.currentSchemaId() == second.currentSchemaId()
        && first.lastColumnId() == second.lastColumnId()
        && first.defaultSpecId() == second.defaultSpecId()
        && Stream.of(
                JSON_COLUMNS, PRIMARY_KEY, ORDER_BY, DELETE_WHEN, NORMALIZE_TIMES, NO_DATES, RECIPE)
            .allMatch(
                key -> Objects.equals(first.properties().get(key), second.properties().get(key)));
  }

  /**
   * Returns a table's properties, with the field ids in the {@code joist.*} properties corrected
   * for this table. A table that was created from another table's definition inherits the
   * properties but gets new field ids, so the inherited ids are translated by column name.
   */
  public static Map<String, String> properties(TableMetadata table) {
    Map<String, String> properties = new HashMap<>(table.properties());
    Map<String, Object> names =
        JsonFile.asObject(
                JsonFile.parse(
                    "the table's property " + COLUMN_NAMES,
                    properties.getOrDefault(COLUMN_NAMES, "{}").getBytes(UTF_8),
                    JoistException::new))
            .orElse(Map.of());
    if (names.containsKey(TABLE) && !names.get(TABLE).equals(table.uuid())) {
      for (String key : WITH_IDS) {
        ids(properties, key)
            .ifPresent(
                ids ->
                    properties.put(
                        key,
                        text(renumbered(key, ids, names, table.schema()), marks(properties, key))));
      }
    }
    return properties;
  }

  /**
   * Builds the value of the {@link #COLUMN_NAMES} property: the table's UUID, and the column name
   * for each field id in the given properties.
   */
  public static String columnNames(TableMetadata table, Map<String, String> properties) {
    Map<String, Object> names = JsonDocument.object(TABLE, table.uuid());
    WITH_IDS.stream()
        .flatMap(key -> ids(properties, key).orElse(List.of()).stream())
        .filter(id -> table.schema().findField(id) != null)
        .forEach(id -> names.put(id.toString(), table.schema().findColumnName(id)));
    return JsonDocument.printInLine(names);
  }

  private static List<Integer> renumbered(
      String key, List<Integer> ids, Map<String, Object> names, Schema schema) {
    List<Integer> own = new ArrayList<>();
    for (int id : ids) {
      Object name = names.get(Integer.toString(id));
      Types.NestedField column = name == null ? null : schema.findField(name.toString());
      if (column != null) {
        own.add(column.fieldId());
      } else if (!key.equals(JSON_COLUMNS)) {
        throw new JoistException(
            "the table has another's property "
                + key
                + ", but not the column that it names; unset that property");
      }
    }
    return own;
  }

  /** Returns the field ids of the string columns that hold JSON text. */
  public static Set<Integer> jsonColumns(TableMetadata table) {
    return Set.copyOf(ids(properties(table), JSON_COLUMNS).orElse(List.of()));
  }

  /** Returns the field ids that a property lists; empty if the property is not set. */
  static Optional<List<Integer>> ids(Map<String, String> properties, String key) {
    try {
      return Optional.ofNullable(properties.get(key))
          .map(
              text ->
                  Pattern.compile(",")
                      .splitAsStream(text)
                      .filter(id -> !id.isEmpty() && !id.equals(NONE))
                      .map(id -> Integer.valueOf(id.replaceFirst(":(parent|asc|desc)$", "")))
                      .toList());
    } catch (NumberFormatException e) {
      throw new JoistException("the table's property " + key + " is not a list of column ids", e);
    }
  }

  static String text(List<Integer> ids) {
    return text(ids, List.of());
  }

  /** Returns ids, each followed by the mark with its index, if there is one. */
  static String text(List<Integer> ids, List<String> marks) {
    return ids.isEmpty()
        ? NONE
        : IntStream.range(0, ids.size())
            .mapToObj(i -> ids.get(i) + (i < marks.size() ? marks.get(i) : ""))
            .collect(joining(","));
  }

  /**
   * Returns what follows each of a property's {@link #ids}, such as {@link #PARENT}, or an empty
   * string.
   */
  static List<String> marks(Map<String, String> properties, String key) {
    return Pattern.compile("\\d+(:\\w+|)")
        .matcher(properties.getOrDefault(key, ""))
        .results()
        .map(id -> id.group(1))
        .toList();
  }
}
