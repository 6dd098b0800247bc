package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import dev.joist.inference.JoistException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON Schema of draft 2020-12, with its references resolved and its annotations removed. Its
 * subschemas are {@code SchemaNode}s too.
 */
public final class SchemaNode {
  private final String place;
  private final Map<String, Object> keywords;
  private final long size;

  SchemaNode(String place, Map<String, Object> keywords) {
    this.place = place;
    this.keywords = keywords;
    size = 1 + keywords.values().stream().mapToLong(SchemaNode::sizeOf).sum();
  }

  /** Returns the schema {@code false}, which nothing meets. */
  static SchemaNode nothing(String place) {
    return new SchemaNode(place, Map.of("not", new SchemaNode(place, Map.of())));
  }

  String place() {
    return place;
  }

  Map<String, Object> keywords() {
    return keywords;
  }

  /** Returns the number of nodes in this tree, counting a shared node once for each use. */
  long size() {
    return size;
  }

  boolean isAnything() {
    return keywords.isEmpty();
  }

  boolean isNothing() {
    return child("not").filter(SchemaNode::isAnything).isPresent();
  }

  boolean has(String keyword) {
    return keywords.containsKey(keyword);
  }

  Optional<String> text(String keyword) {
    return keywords.get(keyword) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  Optional<SchemaNode> child(String keyword) {
    return keywords.get(keyword) instanceof SchemaNode node ? Optional.of(node) : Optional.empty();
  }

  List<SchemaNode> children(String keyword) {
    return JsonFile.elements(keywords.get(keyword)).stream().map(SchemaNode.class::cast).toList();
  }

  Map<String, SchemaNode> named(String keyword) {
    Map<String, SchemaNode> nodes = new LinkedHashMap<>();
    JsonFile.asObject(keywords.get(keyword))
        .orElse(Map.of())
        .forEach((name, node) -> nodes.put(name, (SchemaNode) node));
    return nodes;
  }

  JoistException fault(String cause) {
    return new JoistException(place + ": " + cause);
  }

  /**
   * Returns a keyword's value as plain maps and lists, with each node replaced by a map of its
   * keywords.
   */
  static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(SchemaNode::plain).toList();
    }
    Optional<Map<String, Object>> object =
        value instanceof SchemaNode node ? Optional.of(node.keywords) : JsonFile.asObject(value);
    if (object.isEmpty()) {
      return value;
    }
    Map<String, Object> plain = new LinkedHashMap<>();
    object.get().forEach((key, member) -> plain.put(key, plain(member)));
    return plain;
  }

  private static long sizeOf(Object value) {
    Collection<?> parts =
        value instanceof Map<?, ?> map
            ? map.values()
            : value instanceof List<?> list ? list : List.of();
    return value instanceof SchemaNode node
        ? node.size
        : parts.stream().mapToLong(SchemaNode::sizeOf).sum();
  }
}
