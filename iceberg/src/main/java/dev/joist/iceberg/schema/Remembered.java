package dev.joist.iceberg.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.JoistException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * What a table remembers in its properties. Columns stand there by their ids, which outlast a
 * renaming.
 */
public final class Remembered {
  static final String JSON_COLUMNS = "joist.json-columns";
  static final String PRIMARY_KEY = "joist.primary-key";
  static final String ORDER_BY = "joist.order-by";
  static final String DELETE_WHEN = "joist.delete-when";

  /** How many snapshots a load leaves unexpired. Without it, a load expires none. */
  public static final String SNAPSHOTS_KEPT = "joist.snapshots-kept";

  /** Some catalogs drop a property that is empty. */
  private static final String NONE = "none";

  private Remembered() {}

  /** Returns whether rows that were prepared for one version of a table suit another. */
  public static boolean isSameShape(TableMetadata first, TableMetadata second) {
    return first.uuid().equals(second.uuid())
        && first.formatVersion() == second.formatVersion()
        && first.location().equals(second.location())
        && first.currentSchemaId() == second.currentSchemaId()
        && first.lastColumnId() == second.lastColumnId()
        && first.defaultSpecId() == second.defaultSpecId()
        && Stream.of(JSON_COLUMNS, PRIMARY_KEY, ORDER_BY, DELETE_WHEN)
            .allMatch(
                key -> Objects.equals(first.properties().get(key), second.properties().get(key)));
  }

  /** Returns the ids under a key; empty if no load has set it. */
  static Optional<List<Integer>> ids(Map<String, String> properties, String key) {
    try {
      return Optional.ofNullable(properties.get(key))
          .map(
              text ->
                  Pattern.compile(",")
                      .splitAsStream(text)
                      .filter(id -> !id.isEmpty() && !id.equals(NONE))
                      .map(Integer::valueOf)
                      .toList());
    } catch (NumberFormatException e) {
      throw new JoistException("the table's property " + key + " is not a list of column ids", e);
    }
  }

  static String text(Collection<Integer> ids) {
    return ids.isEmpty() ? NONE : ids.stream().map(String::valueOf).collect(joining(","));
  }
}
