package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.core.json.JsonFile;
import dev.joist.core.text.Quoting;
import dev.joist.inference.JoistException;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The recipe step {@code flatten with 'FILE'}, which moves nested values to the top level as a
 * Druid {@code flattenSpec} describes.
 *
 * @param discovers whether the row's top-level scalars and lists of scalars are kept too, as set by
 *     {@code useFieldDiscovery}
 * @param discoversNested whether top-level fields that hold objects or nested lists are also kept,
 *     as set by {@code useSchemaDiscovery}. It has no effect unless {@code discovers} is true.
 */
record Flatten(Map<String, Selector> fields, boolean discovers, boolean discoversNested)
    implements Step {
  static Step parse(Cursor cursor) {
    cursor.expect("with");
    return cursor.file(Flatten::read);
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    ObjectValue own = discovers ? (ObjectValue) row.open() : ObjectValue.EMPTY;
    ObjectValue.Builder flat = new ObjectValue.Builder(own.size() + fields.size());
    for (int i = 0; i < own.size(); i++) {
      if ((discoversNested || isSimple(own.value(i))) && !fields.containsKey(own.key(i))) {
        flat.add(own.key(i), own.value(i));
      }
    }
    for (Map.Entry<String, Selector> field : fields.entrySet()) {
      flat.add(field.getKey(), field.getValue().select(row, context));
    }
    return List.of(flat.build());
  }

  private static boolean isSimple(Value value) {
    return value.kind() == Kind.LIST
        ? Values.list(value, "flatten").stream().noneMatch(Values::isContainer)
        : !Values.isContainer(value);
  }

  private static Flatten read(String file, byte[] bytes) {
    Object document = JsonFile.parse(file, bytes, JoistException::new);
    Map<String, Object> spec =
        findObject(document, "flattenSpec")
            .or(
                () ->
                    JsonFile.asObject(document)
                        .filter(
                            object ->
                                object.containsKey("fields")
                                    || object.containsKey("useFieldDiscovery")))
            .orElseThrow(() -> new JoistException(file + " holds no flattenSpec"));
    Map<String, Selector> fields = new LinkedHashMap<>();
    for (Object entry : JsonFile.elements(spec.get("fields"))) {
      Map<String, Object> field = JsonFile.asObject(entry).orElseGet(() -> Map.of("name", entry));
      if (!(field.get("name") instanceof String name) || fields.containsKey(name)) {
        throw new JoistException(
            file + ": field " + (fields.size() + 1) + " needs a name of its own");
      }
      String unsupported =
          file
              + ": the field "
              + Quoting.json(name)
              + " is not root, tree, or a path or jq expression made of names, indexes and wildcards";
      fields.put(name, selector(name, field).orElseThrow(() -> new JoistException(unsupported)));
    }
    return new Flatten(
        fields,
        !"false".equals(String.valueOf(spec.get("useFieldDiscovery"))),
        findObject(document, "dimensionsSpec")
            .filter(
                dimensions -> "true".equals(String.valueOf(dimensions.get("useSchemaDiscovery"))))
            .isPresent());
  }

  /**
   * Returns the first object stored under the key {@code name}, at any depth of parsed JSON. The
   * search is needed because the user's file may be a whole Druid ingestion spec, with the {@code
   * flattenSpec} deep inside.
   */
  private static Optional<Map<String, Object>> findObject(Object value, String name) {
    Map<String, Object> object = JsonFile.asObject(value).orElse(Map.of());
    return JsonFile.asObject(object.get(name))
        .or(
            () ->
                object.values().stream()
                    .flatMap(member -> findObject(member, name).stream())
                    .findFirst());
  }

  private static Optional<Selector> selector(String name, Map<String, Object> field) {
    String expression = field.get("expr") instanceof String text ? text : null;
    return switch (String.valueOf(field.getOrDefault("type", "root")).toLowerCase(Locale.ROOT)) {
      case "root" -> Selector.ofKeys(List.of(expression == null ? name : expression));
      case "tree" -> Selector.ofKeys(JsonFile.elements(field.get("nodes")));
      case "path" -> Optional.ofNullable(expression).flatMap(Selector::ofJsonPath);
      case "jq" -> Optional.ofNullable(expression).flatMap(Selector::ofJq);
      default -> Optional.empty();
    };
  }
}
