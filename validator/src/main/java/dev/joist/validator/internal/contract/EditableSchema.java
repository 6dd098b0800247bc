package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import dev.joist.inference.FieldPath;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The main file of a contract (a JSON Schema), held as mutable maps to be edited one field at a
 * time. A definition that other fields share, or that is in another file, is first copied inline,
 * so that an edit affects only one field.
 */
final class EditableSchema {
  private static final List<String> COMBINERS = List.of("allOf", "anyOf", "oneOf");

  private final ContractFiles files;
  private final Map<String, Object> document;
  private boolean detached;

  EditableSchema(ContractFiles files) {
    this.files = files;
    document = JsonFile.asObject(files.root().value()).orElseThrow();
  }

  String print() {
    return files.print(document);
  }

  /**
   * Returns the schemas that apply to the value at a path. No other path uses them, so they are
   * safe to edit.
   */
  List<Map<String, Object>> schemasAt(List<FieldPath.Step> steps) {
    if (!detached) {
      detached = true;
      detachFromFields(document);
    }
    List<Map<String, Object>> schemas = new ArrayList<>();
    open(document, schemas);
    boolean describesList =
        schemas.stream().anyMatch(schema -> schema.containsKey("items"))
            && schemas.stream().noneMatch(schema -> schema.containsKey("properties"));
    for (FieldPath.Step step :
        describesList
            ? Stream.concat(Stream.of(FieldPath.Each.ELEMENT), steps.stream()).toList()
            : steps) {
      List<Map<String, Object>> below = new ArrayList<>();
      schemas.forEach(schema -> children(schema, step).forEach(child -> open(child, below)));
      schemas = below;
    }
    return schemas;
  }

  private void open(Map<String, Object> schema, List<Map<String, Object>> facets) {
    if (schema.get("$ref") instanceof String reference) {
      ContractFiles.Spot target = files.resolve(files.root(), reference);
      if (target.file().equals(files.root().file())
          && target.pointer().matches("/(\\$defs|definitions)/[^/]*")
          && uses(document, reference) == 1) {
        JsonFile.asObject(target.value()).ifPresent(definition -> open(definition, facets));
      } else {
        inline(schema, target);
      }
    }
    facets.add(schema);
    for (String combiner : COMBINERS) {
      List<Map<String, Object>> parts =
          JsonFile.elements(schema.get(combiner)).stream()
              .flatMap(part -> JsonFile.asObject(part).stream())
              .filter(part -> !"null".equals(part.get("type")))
              .toList();
      if (combiner.equals("allOf") || parts.size() == 1) {
        parts.forEach(part -> open(part, facets));
      }
    }
  }

  /**
   * Replaces each {@code $ref} to another field's schema with a copy. For example, if field b
   * refers to {@code #/properties/a}, an edit to a would otherwise change b too.
   */
  private void detachFromFields(Object value) {
    JsonFile.elements(value).forEach(this::detachFromFields);
    JsonFile.asObject(value)
        .ifPresent(
            schema -> {
              if (schema.get("$ref") instanceof String reference
                  && reference.matches("#(/items)?/properties/.*")) {
                inline(schema, files.resolve(files.root(), reference));
              }
              List.copyOf(schema.values()).forEach(this::detachFromFields);
            });
  }

  private void inline(Map<String, Object> schema, ContractFiles.Spot target) {
    schema.remove("$ref");
    schema.put("allOf", with(schema.get("allOf"), copy(target.value(), target)));
  }

  /**
   * Returns a deep copy of a schema value, with its references rewritten to resolve from the
   * contract's main file.
   */
  private Object copy(Object value, ContractFiles.Spot origin) {
    if (value instanceof List<?> list) {
      return list.stream().map(element -> copy(element, origin)).toList();
    }
    Optional<Map<String, Object>> object = JsonFile.asObject(value);
    if (object.isEmpty()) {
      return value;
    }
    Map<String, Object> copy = new LinkedHashMap<>();
    object.get().forEach((key, member) -> copy.put(key, copy(member, origin)));
    copy.entrySet()
        .removeIf(
            member ->
                (Set.of("$anchor", "$schema").contains(member.getKey())
                        || files.draftOf(origin).idKeywords().contains(member.getKey()))
                    && member.getValue() instanceof String);
    if (copy.get("$ref") instanceof String reference
        && !origin.file().equals(files.root().file())) {
      ContractFiles.Spot target = files.resolve(origin, reference);
      copy.put(
          "$ref",
          (target.file().toString().replace(File.separatorChar, '/') + "#" + target.pointer())
              .replace("%", "%25"));
    }
    return copy;
  }

  private static long uses(Object value, String reference) {
    if (value instanceof Map<?, ?> object) {
      return (reference.equals(object.get("$ref")) ? 1 : 0)
          + uses(List.copyOf(object.values()), reference);
    }
    return JsonFile.elements(value).stream().mapToLong(element -> uses(element, reference)).sum();
  }

  static List<Map<String, Object>> children(Map<String, Object> schema, FieldPath.Step step) {
    List<@Nullable Object> children = new ArrayList<>();
    if (step instanceof FieldPath.Key key) {
      children.add(JsonFile.asObject(schema.get("properties")).orElse(Map.of()).get(key.name()));
    } else if (step == FieldPath.Each.ELEMENT) {
      children.add(schema.get("items"));
      children.addAll(JsonFile.elements(schema.getOrDefault("prefixItems", schema.get("items"))));
    } else {
      children.add(schema.get("additionalProperties"));
      children.addAll(JsonFile.asObject(schema.get("patternProperties")).orElse(Map.of()).values());
    }
    return children.stream().flatMap(child -> JsonFile.asObject(child).stream()).toList();
  }

  static List<Object> with(@Nullable Object list, Object element) {
    return Stream.concat(JsonFile.elements(list).stream(), Stream.of(element)).distinct().toList();
  }
}
