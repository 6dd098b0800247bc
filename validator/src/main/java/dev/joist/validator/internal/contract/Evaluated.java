package dev.joist.validator.internal.contract;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * {@code unevaluatedProperties} and {@code unevaluatedItems} depend on all the keywords beside and
 * below them, some of which are checked on the tape. This gives the library their outline.
 */
final class Evaluated {
  static final Set<String> KEYWORDS = Set.of("unevaluatedProperties", "unevaluatedItems");

  private static final Set<String> CATCH_ALL =
      Set.of("additionalProperties", "items", "unevaluatedProperties", "unevaluatedItems");

  /** What these evaluate depends on whether they hold, so they stay whole. */
  private static final Set<String> CONDITIONAL =
      Set.of("anyOf", "oneOf", "if", "then", "else", "dependentSchemas", "contains", "minContains");

  private Evaluated() {}

  /** Returns the keys that a schema always evaluates by name. */
  static Set<String> names(SchemaNode node) {
    Set<String> names = new HashSet<>(node.named("properties").keySet());
    node.children("allOf").forEach(part -> names.addAll(names(part)));
    return names;
  }

  /**
   * Returns the schema that checks those of the two keywords that are wanted; empty for neither.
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

  /** Returns a schema that evaluates the same keys and elements, and asks as little as it can. */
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
                    keyword, node.children(keyword).stream().map(Evaluated::outline).toList());
              }
            });
    return outline;
  }
}
