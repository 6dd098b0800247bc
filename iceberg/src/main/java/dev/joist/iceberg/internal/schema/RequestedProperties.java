package dev.joist.iceberg.internal.schema;

import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;
import org.jspecify.annotations.Nullable;

/**
 * The table properties that the user asks for with {@code --table-property}. An empty value asks to
 * remove the property.
 */
public record RequestedProperties(Map<String, String> values) {
  /** The properties in which Joist keeps the table's state. A wrong value would spoil the table. */
  private static final Set<String> MANAGED =
      Set.of(
          JoistProperties.LEDGER,
          JoistProperties.LEDGER_OF,
          JoistProperties.PRIMARY_KEY,
          JoistProperties.ORDER_BY,
          JoistProperties.JSON_COLUMNS,
          JoistProperties.COLUMN_NAMES,
          JoistProperties.RESHAPED_AT);

  private static final Form TRUTH = new Form("(?i)true|false", "true or false");
  private static final Form COUNT = new Form("\\d{1,9}", "a whole number");
  private static final Form LARGE_COUNT = new Form("0*[1-9]\\d{0,17}", "a positive whole number");

  /**
   * The properties that Joist reads itself. A wrong value would fail every later load, or be
   * ignored. An empty value is refused too, so that an unset shell variable cannot remove a
   * property that protects files from deletion.
   */
  private static final Map<String, Form> FORMS =
      Map.of(
          JoistProperties.COMPACT, TRUTH,
          JoistProperties.SNAPSHOTS_KEPT, COUNT,
          TableProperties.FORMAT_VERSION, new Form("[23]", "2 or 3"),
          TableProperties.GC_ENABLED, TRUTH,
          TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, LARGE_COUNT,
          TableProperties.MIN_SNAPSHOTS_TO_KEEP, COUNT,
          TableProperties.MAX_SNAPSHOT_AGE_MS, LARGE_COUNT,
          TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, COUNT,
          TableProperties.MANIFEST_MIN_MERGE_COUNT, COUNT);

  private record Form(String pattern, String description) {}

  /** Throws {@link JoistException} if a property cannot be set, or has a value that cannot work. */
  public RequestedProperties {
    values = Map.copyOf(values);
    values.forEach(RequestedProperties::check);
  }

  /** Sets each property in a transaction, or removes it if its value is empty. */
  public static void stage(Map<String, String> changes, Transaction transaction) {
    UpdateProperties update = transaction.updateProperties();
    changes.forEach(
        (key, value) -> {
          if (value.isEmpty()) {
            update.remove(key);
          } else {
            update.set(key, value);
          }
        });
    update.commit();
  }

  /** Returns a table's properties as they will be once these are set. */
  public Map<String, String> over(@Nullable TableMetadata table) {
    return appliedTo(table == null ? Map.of() : table.properties());
  }

  Map<String, String> appliedTo(Map<String, String> before) {
    Map<String, String> after = new HashMap<>(before);
    values.forEach(
        (key, value) -> after.compute(key, (same, old) -> value.isEmpty() ? null : value));
    return after;
  }

  /** Returns the changes that a table does not have yet, in the form that {@link #stage} takes. */
  public Map<String, String> missingFrom(TableMetadata table) {
    Map<String, String> after = over(table);
    Map<String, String> missing = new HashMap<>(values);
    missing.keySet().removeIf(key -> Objects.equals(after.get(key), table.properties().get(key)));
    // Iceberg takes the format version as a property, but does not store it as one.
    missing.remove(TableProperties.FORMAT_VERSION, Integer.toString(table.formatVersion()));
    return missing;
  }

  private static void check(String key, String value) {
    if (key.isEmpty()) {
      throw new JoistException(Option.TABLE_PROPERTY + " needs the name of a property");
    }
    if (MANAGED.contains(key)
        || (TableProperties.RESERVED_PROPERTIES.contains(key) && !FORMS.containsKey(key))) {
      throw new JoistException(
          Option.TABLE_PROPERTY
              + " cannot set "
              + key
              + ", which follows from the table's commits");
    }
    Form form = FORMS.get(key);
    if (form != null && !value.matches(form.pattern)) {
      throw new JoistException(
          "the table property " + key + " takes " + form.description + ", not '" + value + "'");
    }
  }
}
