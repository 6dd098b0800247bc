package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An index of the schemas in one JSON Schema document that have an {@code $id} or an anchor. It is
 * used to resolve references.
 */
final class Identifiers {
  /** The placeholder base URI of a document that has no {@code $id}. */
  static final URI NO_BASE = URI.create("contract:/directory/");

  private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");
  private static final Set<String> NAMED =
      Set.of(
          "properties",
          "patternProperties",
          "dependentSchemas",
          "dependencies",
          "$defs",
          "definitions");

  /**
   * A schema resource: the document's root, or a subschema with an {@code $id}. References inside
   * it are resolved against {@code base}.
   */
  record Resource(ContractFiles.Spot spot, URI base, String metaschema) {}

  private final Map<String, Resource> byPointer = new HashMap<>();
  private final Map<URI, Resource> byAddress = new HashMap<>();
  private final Map<String, ContractFiles.Spot> anchors = new HashMap<>();

  Identifiers(ContractFiles.Spot document) {
    Resource root = new Resource(document, NO_BASE, text(document.value(), "$schema"));
    byPointer.put("", root);
    index(document, root);
  }

  /**
   * Resolves an address that has no fragment against a base URI. Returns empty if the address is
   * not a valid URI.
   */
  static Optional<URI> resolve(URI base, String address) {
    try {
      return Optional.of(base.resolve(new URI(address)).normalize());
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /**
   * Returns the innermost schema with an {@code $id} that contains the value at a JSON Pointer, or
   * the document's root if there is none.
   */
  Resource around(String pointer) {
    Resource resource = byPointer.get(pointer);
    return resource != null ? resource : around(pointer.substring(0, pointer.lastIndexOf('/')));
  }

  Optional<Resource> at(URI address) {
    return Optional.ofNullable(byAddress.get(address));
  }

  Optional<ContractFiles.Spot> anchor(ContractFiles.Spot resource, String name) {
    return Optional.ofNullable(anchors.get(resource.pointer() + "#" + name));
  }

  private void index(ContractFiles.Spot spot, Resource outer) {
    if (spot.value() instanceof List) {
      spot.children().forEach(element -> index(element, outer));
      return;
    }
    String metaschema =
        text(spot.value(), "$schema").isEmpty()
            ? outer.metaschema()
            : text(spot.value(), "$schema");
    boolean ignored =
        !text(spot.value(), "$ref").isEmpty()
            && SchemaDraft.of(metaschema).filter(SchemaDraft::ignoresBesideReferences).isPresent();
    String address =
        SchemaDraft.of(metaschema).orElse(SchemaDraft.DRAFT_2020).idKeywords().stream()
            .map(keyword -> text(spot.value(), keyword))
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
    String[] id = (ignored && !spot.pointer().isEmpty() ? "" : address).split("#", 2);
    Resource own =
        id[0].isEmpty()
            ? outer
            : new Resource(spot, resolve(outer.base(), id[0]).orElse(outer.base()), metaschema);
    if (!id[0].isEmpty()) {
      byPointer.put(spot.pointer(), own);
      byAddress.putIfAbsent(own.base(), own);
    }
    for (String anchor :
        List.of(
            text(spot.value(), "$anchor"),
            text(spot.value(), "$dynamicAnchor"),
            id.length > 1 ? id[1] : "")) {
      anchors.putIfAbsent(own.spot().pointer() + "#" + anchor, spot);
    }
    JsonFile.asObject(spot.value())
        .orElse(Map.of())
        .forEach(
            (keyword, value) -> {
              if (NAMED.contains(keyword)) {
                spot.child(keyword, value).children().forEach(named -> index(named, own));
              } else if (!DATA.contains(keyword)
                  && (value instanceof Map || value instanceof List)) {
                index(spot.child(keyword, value), own);
              }
            });
  }

  private static String text(Object schema, String keyword) {
    return schema instanceof Map<?, ?> object && object.get(keyword) instanceof String text
        ? text
        : "";
  }
}
