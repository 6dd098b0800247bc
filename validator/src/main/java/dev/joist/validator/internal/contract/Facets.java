package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import dev.joist.validator.internal.constraint.JsonTrees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All the JSON Schemas that one value must meet, as a flat list. Each schema in the list is called
 * a facet. Each part of an {@code allOf} becomes a facet. So does the non-null branch of an {@code
 * anyOf} or {@code oneOf} that only chooses between null and one other schema.
 */
final class Facets {
  static final Set<String> ANY_TYPE =
      Set.of("null", "boolean", "integer", "number", "string", "object", "array");

  private static final List<String> CHOICES = List.of("anyOf", "oneOf");

  /**
   * One of the schemas that the value must meet.
   *
   * @param node the schema without the subschemas that became other facets
   * @param whole the original schema, including those subschemas
   * @param appliesToNull false if the schema is the non-null branch of an {@code anyOf} or {@code
   *     oneOf}, so that null need not meet it
   */
  record Facet(SchemaNode node, SchemaNode whole, boolean appliesToNull) {}

  private final List<Facet> all = new ArrayList<>();

  Facets(List<SchemaNode> nodes) {
    nodes.forEach(node -> add(node, true));
  }

  List<Facet> all() {
    return all;
  }

  Stream<SchemaNode> nodes() {
    return all.stream().map(Facet::node);
  }

  Optional<String> text(String keyword) {
    return nodes().flatMap(node -> node.text(keyword).stream()).findFirst();
  }

  List<SchemaNode> each(String keyword) {
    return nodes().flatMap(node -> node.child(keyword).stream()).toList();
  }

  /**
   * Returns the branches of each {@code anyOf} and {@code oneOf} that could not be flattened into
   * facets.
   */
  List<SchemaNode> branches() {
    return nodes()
        .flatMap(node -> CHOICES.stream().flatMap(choice -> node.children(choice).stream()))
        .toList();
  }

  /**
   * Returns the JSON Schema types that the value can have. If the set has "number", it also has
   * "integer".
   */
  Set<String> types() {
    Set<String> types = new TreeSet<>(ANY_TYPE);
    for (Facet facet : all) {
      Set<String> own = typesOf(facet.node());
      types.removeIf(
          type -> !own.contains(type) && (facet.appliesToNull() || !type.equals("null")));
    }
    return types;
  }

  private void add(SchemaNode node, boolean appliesToNull) {
    Map<String, Object> own = new LinkedHashMap<>(node.keywords());
    own.remove("allOf");
    List<SchemaNode> besideNull = new ArrayList<>();
    for (String choice : CHOICES) {
      List<SchemaNode> branches = node.children(choice);
      List<SchemaNode> others = branches.stream().filter(branch -> !isJustNull(branch)).toList();
      // A choice between null and a schema X is normally flattened to "X, but nullable". That is
      // wrong for a oneOf whose X also accepts null: null then matches both branches, so the oneOf
      // rejects it. Leave that case for json-schema-validator to check.
      if (others.size() == 1
          && (choice.equals("anyOf")
              || branches.size() == 1
              || (branches.size() == 2 && !takesNull(others.get(0))))) {
        own.remove(choice);
        if (branches.size() == 1) {
          add(others.get(0), appliesToNull);
        } else {
          besideNull.add(others.get(0));
        }
      }
    }
    node.children("allOf").forEach(part -> add(part, appliesToNull));
    all.add(new Facet(new SchemaNode(node.place(), own), node, appliesToNull));
    besideNull.forEach(branch -> add(branch, false));
  }

  private static boolean isJustNull(SchemaNode node) {
    Facets facets = new Facets(List.of(node));
    return facets.types().equals(Set.of("null"))
        && facets
            .nodes()
            .allMatch(
                part ->
                    Collections.disjoint(
                        part.keywords().keySet(), Set.of("not", "if", "anyOf", "oneOf")));
  }

  private static boolean takesNull(SchemaNode node) {
    return new Facets(List.of(node)).types().contains("null");
  }

  private static Set<String> typesOf(SchemaNode node) {
    Set<String> types = new HashSet<>(node.isNothing() ? Set.of() : ANY_TYPE);
    Map<String, Object> keywords = node.keywords();
    if (node.has("type")) {
      List<Object> named = JsonFile.elements(keywords.get("type"));
      types.removeIf(
          type -> !named.contains(type) && !(type.equals("integer") && named.contains("number")));
    }
    Object constant = keywords.get("const");
    if (constant != null || node.has("enum")) {
      List<Object> values =
          constant != null ? List.of(constant) : JsonFile.elements(keywords.get("enum"));
      Set<String> ofValues =
          values.stream().flatMap(Facets::typesOfValue).collect(Collectors.toSet());
      // Narrow the types to those of the enum or const values. If the schema has an explicit
      // "type", remove at most null, so that errors name the right cause. For example, with "type":
      // ["string", "integer"] and "enum": ["a"], the value 1 should fail the enum and not be
      // reported as a type mismatch.
      types.removeIf(
          type -> !ofValues.contains(type) && (!node.has("type") || type.equals("null")));
    }
    for (String choice : CHOICES) {
      if (node.has(choice)) {
        Set<String> ofBranches = new HashSet<>();
        node.children(choice)
            .forEach(branch -> ofBranches.addAll(new Facets(List.of(branch)).types()));
        types.retainAll(ofBranches);
      }
    }
    return types;
  }

  private static Stream<String> typesOfValue(Object value) {
    if (value instanceof JsonFile.Numeral number) {
      boolean whole =
          JsonTrees.isTractable(number.text()) && number.value().stripTrailingZeros().scale() <= 0;
      return whole ? Stream.of("integer") : Stream.of("integer", "number");
    }
    if (value instanceof String || value instanceof Boolean) {
      return Stream.of(value instanceof String ? "string" : "boolean");
    }
    return Stream.of(value instanceof List ? "array" : value instanceof Map ? "object" : "null");
  }
}
