package dev.joist.validator.internal.contract;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Builds the schemas with which json-schema-validator checks {@code unevaluatedProperties} and
 * {@code unevaluatedItems}. These two keywords apply to the keys and elements that no other keyword
 * has covered, so the library must see the other keywords too. But Joist checks some of those
 * itself, and the library should not repeat the work.
 *
 * <p>The library therefore gets an outline of the schema, which covers the same keys and elements
 * but accepts any value for them. For example, in an outline each schema under {@code properties}
 * is just {@code true}.
 */
final class UnevaluatedKeywords {
  static final Set<String> KEYWORDS = Set.of("unevaluatedProperties", "unevaluatedItems");

  private static final Set<String> CATCH_ALL =
      Set.of("additionalProperties", "items", "unevaluatedProperties", "unevaluatedItems");

  /**
   * Keywords that {@link #outline} must copy unchanged. Which keys or elements they cover depends
   * on whether their subschemas match, so the subschemas cannot be replaced by {@code true}.
   */
  private static final Set<String> CONDITIONAL =
      Set.of("anyOf", "oneOf", "if", "then", "else", "dependentSchemas", "contains", "minContains");

  private UnevaluatedKeywords() {}

  /**
   * Returns the keys that a schema names under {@code properties}, directly or in an {@code allOf}.
   */
  static Set<String> names(SchemaNode node) {
    Set<String> names = new HashSet<>(node.named("properties").keySet());
    node.children("allOf").forEach(part -> names.addAll(names(part)));
    return names;
  }

  /**
   * Returns a schema that checks the node's {@code unevaluatedProperties} and {@code
   * unevaluatedItems}. A keyword that is not in {@code wanted} is not checked. Returns an empty map
   * if there is nothing to check.
   */
  static Map<String, Object> schemaOf(SchemaNode node, Set<String> wanted) {
    Map<String, Object> own = new LinkedHashMap<>(node.keywords());
    own.keySet().retainAll(KEYWORDS);
    own.keySet().retainAll(wanted);
    if (own.isEmpty()) {
      return own;
    }
    Map<String, Object> schema = outline(node);
    own.forEach((keyword, value) -> schema.put(keyword, SchemaNode.plain(value)));
    return schema;
  }

  /**
   * Returns a schema that evaluates the same keys and elements as the node, but constrains them as
   * little as possible.
   */
  private static Map<String, Object> outline(SchemaNode node) {
    Map<String, Object> outline = new LinkedHashMap<>();
    node.keywords()
        .forEach(
            (keyword, value) -> {
              if (CATCH_ALL.contains(keyword)) {
                outline.put(keyword, true);
              } else if (CONDITIONAL.contains(keyword)) {
                outline.put(keyword, SchemaNode.plain(value));
              } else if (keyword.equals("properties") || keyword.equals("patternProperties")) {
                Map<String, Object> names = new LinkedHashMap<>();
                node.named(keyword).keySet().forEach(name -> names.put(name, true));
                outline.put(keyword, names);
              } else if (keyword.equals("prefixItems")) {
                outline.put(keyword, Collections.nCopies(node.children(keyword).size(), true));
              } else if (keyword.equals("allOf")) {
                outline.put(
                    keyword,
                    node.children(keyword).stream().map(UnevaluatedKeywords::outline).toList());
              }
            });
    return outline;
  }
}
