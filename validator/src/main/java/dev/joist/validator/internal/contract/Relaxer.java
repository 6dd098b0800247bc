package dev.joist.validator.internal.contract;

import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import dev.joist.inference.spi.text.JsonDocument;
import dev.joist.inference.spi.text.JsonFile;
import dev.joist.validator.internal.rules.ContractRules;
import dev.joist.validator.spi.InferredContract;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits a contract's own document, so that all it does not touch stays as it was written. A
 * definition that other fields share, or that lies in another file, is copied before it is changed.
 */
public final class Relaxer {
  private static final List<String> COMBINERS = List.of("allOf", "anyOf", "oneOf");

  private final ContractFiles files;
  private final Result result;
  private final Map<String, Object> document;

  public Relaxer(ContractFiles files, Result result) {
    this.files = files;
    this.result = result;
    document = JsonFile.asObject(files.root().value()).orElseThrow();
  }

  public String relax() {
    InferredContract inferred = new InferredContract(result);
    Map<FieldPath, Set<String>> rulesByPath = new HashMap<>();
    result
        .findings()
        .forEach(
            finding ->
                rulesByPath
                    .computeIfAbsent(finding.path(), path -> new HashSet<>())
                    .add(finding.rule()));
    if (!rulesByPath.isEmpty()) {
      detachFromFields(document);
    }
    // The fields are those of the kept records, so what was only set aside changes nothing.
    for (FieldSummary field : result.fields()) {
      Set<String> rules = rulesByPath.getOrDefault(field.path(), Set.of());
      List<FieldPath.Step> steps = field.path().steps();
      List<FieldPath.Step> toParent = steps.subList(0, steps.size() - 1);
      FieldPath.Step last = steps.get(steps.size() - 1);
      if (rules.contains(ContractRules.UNKNOWN_FIELD.name()) && last instanceof FieldPath.Key key) {
        add(schemasAt(toParent), key.name(), inferred.schema(field.path()));
      }
      if (rules.contains(ContractRules.MISSING_FIELD.name())
          && field.present() < field.places()
          && last instanceof FieldPath.Key key) {
        schemasAt(toParent)
            .forEach(
                object ->
                    object.computeIfPresent(
                        "required", (keyword, keys) -> without(keys, key.name())));
      }
      if (rules.contains(ContractRules.UNEXPECTED_NULL.name()) && field.nulls() > 0) {
        schemasAt(toParent).forEach(parent -> children(parent, last).forEach(Relaxer::permitNull));
      }
    }
    return JsonDocument.print(document);
  }

  private static void add(
      List<Map<String, Object>> object, String key, Map<String, Object> schema) {
    boolean added = false;
    for (Map<String, Object> facet : object) {
      if ((!added && facet.containsKey("properties"))
          || facet.containsKey("additionalProperties")) {
        Object properties =
            facet.computeIfAbsent("properties", absent -> new LinkedHashMap<String, Object>());
        JsonFile.asObject(properties).orElseThrow().put(key, added ? true : schema);
        added = true;
      }
    }
  }

  private static void permitNull(Map<String, Object> schema) {
    if (Stream.of("$ref", "const", "allOf", "anyOf", "oneOf").anyMatch(schema::containsKey)) {
      Map<String, Object> old = new LinkedHashMap<>(schema);
      schema.keySet().retainAll(Set.of("title", "description"));
      old.keySet().removeAll(schema.keySet());
      schema.put("anyOf", List.of(old, JsonDocument.object("type", "null")));
      return;
    }
    schema.computeIfPresent(
        "type", (keyword, types) -> with(types instanceof List ? types : List.of(types), "null"));
    schema.computeIfPresent("enum", (keyword, values) -> with(values, JsonFile.NULL));
  }

  /** Returns the schemas of the value at a path, none of which any other path uses. */
  private List<Map<String, Object>> schemasAt(List<FieldPath.Step> steps) {
    List<Map<String, Object>> schemas = new ArrayList<>();
    open(document, schemas);
    for (FieldPath.Step step : steps) {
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

  /** A reference to another field's schema would share whatever is changed there. */
  private void detachFromFields(Object value) {
    JsonFile.elements(value).forEach(this::detachFromFields);
    JsonFile.asObject(value)
        .ifPresent(
            schema -> {
              if (schema.get("$ref") instanceof String reference
                  && reference.startsWith("#/properties/")) {
                inline(schema, files.resolve(files.root(), reference));
              }
              List.copyOf(schema.values()).forEach(this::detachFromFields);
            });
  }

  private void inline(Map<String, Object> schema, ContractFiles.Spot target) {
    schema.remove("$ref");
    schema.put("allOf", with(schema.get("allOf"), copy(target.value(), target)));
  }

  /** Copies a value, with its references made right for the contract's main file. */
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
                Set.of("$id", "$anchor", "$schema").contains(member.getKey())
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

  private static List<Map<String, Object>> children(
      Map<String, Object> schema, FieldPath.Step step) {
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

  private static List<Object> with(@Nullable Object list, Object element) {
    return Stream.concat(JsonFile.elements(list).stream(), Stream.of(element)).distinct().toList();
  }

  private static List<Object> without(Object list, Object element) {
    return JsonFile.elements(list).stream().filter(other -> !other.equals(element)).toList();
  }
}
