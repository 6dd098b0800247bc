package dev.joist.iceberg.internal.schema;

import dev.joist.converter.layout.Layout;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import dev.joist.inference.typing.Typing;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The options that a table remembers from any successful load, and applies to later loads. This
 * keeps a table's rows consistent even if a later load leaves out one of these options.
 *
 * @param recipe the hash of the recipe (the steps that reshape each record); null if the table was
 *     never loaded with a recipe
 * @param notes messages about these options for the load's summary, such as that the recipe has
 *     changed
 */
public record LastingOptions(
    @Nullable String deleteWhen,
    Typing.Times times,
    @Nullable String recipe,
    RequestedProperties requested,
    List<String> notes) {
  /**
   * Merges a load's options with the options that its table remembers.
   *
   * @param layout the load's partitions, primary key and {@code --order-by} column, already merged
   *     with those of the table
   * @param noRecipe whether the load may go without the recipe that the table was loaded with
   */
  public static LastingOptions of(
      @Nullable TableMetadata table,
      Layout layout,
      Typing.Times asked,
      Optional<String> recipe,
      boolean noRecipe,
      RequestedProperties requested) {
    Map<String, String> remembered = requested.over(table);
    String lastRecipe = remembered.get(JoistProperties.RECIPE);
    if (recipe.isPresent() && noRecipe) {
      throw new JoistException(Option.NO_RECIPE + " contradicts " + Option.RECIPE);
    }
    if (recipe.isEmpty() && lastRecipe != null && !noRecipe) {
      throw new JoistException(
          "the table was loaded with a recipe, and would now get all that it drops; give it with "
              + Option.RECIPE.taking("FILE")
              + ", or add "
              + Option.NO_RECIPE);
    }
    return new LastingOptions(
        layout.deleteWhen(),
        new Typing.Times(
            asked.inferred() && !Boolean.parseBoolean(remembered.get(JoistProperties.NO_DATES)),
            asked.normalized()
                || Boolean.parseBoolean(remembered.get(JoistProperties.NORMALIZE_TIMES))),
        recipe.orElse(lastRecipe),
        requested,
        lastRecipe != null && recipe.filter(hash -> !hash.equals(lastRecipe)).isPresent()
            ? List.of(
                "the recipe has changed since the table was last loaded with one; the stored rows stay as they are")
            : List.of());
  }

  /**
   * Returns the options to store for a load that adds no row. The table keeps its old recipe hash,
   * so that a changed recipe is still reported by the next load that adds rows.
   */
  public LastingOptions withoutRows(TableMetadata table) {
    return new LastingOptions(
        deleteWhen,
        times,
        table.properties().getOrDefault(JoistProperties.RECIPE, recipe),
        requested,
        notes);
  }

  /** Returns the table properties that must be set for the table to remember these options. */
  public Map<String, String> missingFrom(TableMetadata table) {
    Map<String, String> properties = new HashMap<>();
    if (deleteWhen != null) {
      properties.put(JoistProperties.DELETE_WHEN, deleteWhen);
    }
    if (times.normalized()) {
      properties.put(JoistProperties.NORMALIZE_TIMES, "true");
    }
    if (!times.inferred()) {
      properties.put(JoistProperties.NO_DATES, "true");
    }
    if (recipe != null) {
      properties.put(JoistProperties.RECIPE, recipe);
    }
    properties.entrySet().removeAll(table.properties().entrySet());
    // What the user asks for wins. A removed option would otherwise come back with every other
    // load.
    properties.keySet().removeAll(requested.values().keySet());
    properties.putAll(requested.missingFrom(table));
    return properties;
  }

  /**
   * Returns the options that a table remembers, each by its name. The value of {@code recipe} is
   * the recipe's hash.
   */
  public static Map<String, Object> describe(TableMetadata table) {
    Map<String, Object> options = new LinkedHashMap<>();
    for (String key : List.of(JoistProperties.DELETE_WHEN, JoistProperties.RECIPE)) {
      Optional.ofNullable(table.properties().get(key))
          .ifPresent(value -> options.put(nameOf(key), value));
    }
    for (String key : List.of(JoistProperties.NO_DATES, JoistProperties.NORMALIZE_TIMES)) {
      if (table.propertyAsBoolean(key, false)) {
        options.put(nameOf(key), true);
      }
    }
    return options;
  }

  private static String nameOf(String property) {
    return property.substring(property.indexOf('.') + 1);
  }
}
