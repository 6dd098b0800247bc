package dev.joist.validator.internal.contract;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Builds the schemas with which json-schema-validator checks {@code unevaluatedProperties} and
 * {@code unevaluatedItems}. These two keywords depend on all the keywords beside and below them,
 * but Joist checks some of those itself. So the library is given an outline: a schema that marks
 * the same keys and elements as evaluated without checking their values again. For example, in an
 * outline each schema under {@code properties} is just {@code true}.
 */
final class UnevaluatedKeywords {
  static final Set<String> KEYWORDS = Set.of("unevaluatedProperties", "unevaluatedItems");

  private static final Set<String> CATCH_ALL =
      Set.of("additionalProperties", "items", "unevaluatedProperties", "unevaluatedItems");

  /**
   * Keywords that evaluate keys or elements only when their subschemas match, so {@link #outline}
   * copies them unchanged.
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
   * unevaluatedItems}, each only if {@code wanted} contains that keyword. Returns an empty map if
   * neither is to be checked.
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
