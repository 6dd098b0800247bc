package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.json.JsonFile;
import dev.joist.core.text.Names;
import dev.joist.validator.internal.constraint.JsonTrees;
import dev.joist.validator.internal.pattern.Regex;
import dev.joist.validator.rule.KeywordMention;
import dev.joist.validator.schema.InferredContract;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns the files of a contract, which is a JSON Schema, into one {@link SchemaNode} tree. It
 * resolves every {@code $ref}, so json-schema-validator never sees a reference. It also translates
 * the keywords of older drafts to draft 2020-12.
 */
public final class SchemaLoader {
  private static final int MOST_NODES = 200_000;
  private static final int DEEPEST = 300;

  static final Set<String> ONE_SCHEMA =
      Set.of(
          "items",
          "additionalProperties",
          "unevaluatedProperties",
          "unevaluatedItems",
          "propertyNames",
          "contains",
          "not",
          "if",
          "then",
          "else");
  static final Set<String> SCHEMA_LISTS = Set.of("allOf", "anyOf", "oneOf", "prefixItems");
  static final Set<String> NAMED_SCHEMAS =
      Set.of("properties", "patternProperties", "dependentSchemas");
  static final Set<String> NUMBERS =
      Set.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "minContains",
          "maxContains",
          "minProperties",
          "maxProperties");
  private static final Set<String> TYPES =
      Set.of("null", "boolean", "integer", "number", "string", "object", "array");

  private final ContractFiles files;
  private final Map<String, SchemaNode> loaded = new HashMap<>();
  private final Map<String, ContractFiles.Spot> spots = new HashMap<>();
  private final Set<String> loading = new HashSet<>();
  private final IgnoredKeywords ignored;
  private boolean tracksItems;

  public SchemaLoader(ContractFiles files) {
    this.files = files;
    ignored = new IgnoredKeywords(files);
  }

  /**
   * Returns the schema of a record: the whole contract, or its {@code items} if it describes a list
   * of records.
   */
  public SchemaNode load() {
    SchemaNode root = node(files.root());
    Facets top = new Facets(List.of(root));
    return describesList(top)
        ? new SchemaNode(top.each("items").get(0).place(), Map.of("allOf", top.each("items")))
        : root;
  }

  /**
   * Returns the keywords that look like constraints but have no effect, such as the misspelled
   * {@code maximun}.
   */
  public List<KeywordMention> unusedKeywords() {
    SchemaNode root = node(files.root());
    Facets top = new Facets(List.of(root));
    if (describesList(top)) {
      top.nodes()
          .forEach(
              list ->
                  ignored.inspectListOfRecords(
                      requireNonNullElse(spots.get(list.place()), files.root()), list.keywords()));
    }
    List<KeywordMention> mentions = ignored.mentions(load());
    mentions.addAll(ignored.mentions(root));
    return mentions;
  }

  private static boolean describesList(Facets top) {
    return !top.each("items").isEmpty()
        && top.types().contains("array")
        && top.nodes().noneMatch(node -> node.has("properties"));
  }

  private SchemaNode node(ContractFiles.Spot spot) {
    String place = files.place(spot);
    if (spot.value() instanceof Boolean always) {
      return always ? new SchemaNode(place, Map.of()) : SchemaNode.nothing(place);
    }
    SchemaNode node = loaded.get(place);
    if (node == null) {
      loading.add(place);
      spots.put(place, spot);
      require(loading.size() <= DEEPEST, spot, "the contract nests too deeply");
      node = new SchemaNode(place, keywords(spot));
      require(
          node.size() <= MOST_NODES,
          spot,
          "the contract is too large once its references are followed");
      loading.remove(place);
      loaded.put(place, node);
    }
    return node;
  }

  private Map<String, Object> keywords(ContractFiles.Spot spot) {
    Map<String, Object> schema = object(spot, "a schema is an object, true or false");
    SchemaDraft draft = files.draftOf(spot);
    ignored.inspect(spot, schema, draft);
    tracksItems |= draft.has("unevaluatedItems") && schema.containsKey("unevaluatedItems");
    boolean onlyReference = schema.containsKey("$ref") && draft.ignoresBesideReferences();
    Map<String, Object> keywords = new LinkedHashMap<>();
    for (Map.Entry<String, Object> keyword : schema.entrySet()) {
      boolean modifiesBound =
          keyword.getKey().startsWith("exclusiveM") && keyword.getValue() instanceof Boolean;
      if ((!onlyReference && draft.has(keyword.getKey()) && !modifiesBound)
          || keyword.getKey().equals(InferredContract.TYPE_KEYWORD)) {
        add(
            modernName(keyword.getKey(), schema),
            spot.child(keyword.getKey(), keyword.getValue()),
            keywords);
      }
    }
    List<Object> all = new ArrayList<>(JsonFile.elements(keywords.get("allOf")));
    if (schema.containsKey("$ref")) {
      all.add(0, referred(spot.child("$ref", schema.get("$ref"))));
    }
    if (draft != SchemaDraft.DRAFT_2020 && tracksItems && keywords.containsKey("contains")) {
      all.add(containsThatEvaluatesNothing(files.place(spot), keywords));
    }
    if (!all.isEmpty()) {
      keywords.put("allOf", all);
    }
    return keywords;
  }

  /**
   * Translates an older draft's {@code contains} to draft 2020-12 without changing its meaning. In
   * draft 2020-12, {@code unevaluatedItems} skips the elements that matched {@code contains}. In
   * older drafts it does not skip them.
   *
   * <p>To keep the old behaviour, this returns {@code not(not(contains))}. That accepts the same
   * lists, but {@code unevaluatedItems} cannot see matches made inside a {@code not}. {@code
   * contains}, {@code minContains} and {@code maxContains} are removed from {@code keywords} and go
   * into the returned schema.
   */
  private static SchemaNode containsThatEvaluatesNothing(
      String place, Map<String, Object> keywords) {
    Map<String, Object> contains = new LinkedHashMap<>(keywords);
    contains.keySet().retainAll(Set.of("contains", "minContains", "maxContains"));
    keywords.keySet().removeAll(contains.keySet());
    return new SchemaNode(
        place,
        Map.of("not", new SchemaNode(place, Map.of("not", new SchemaNode(place, contains)))));
  }

  private static String modernName(String keyword, Map<String, Object> schema) {
    // Draft 4 writes an exclusive bound as "minimum": 5, "exclusiveMinimum": true. Later drafts
    // write "exclusiveMinimum": 5, and likewise for the maximum. Translate the old form in every
    // draft, because the schemas of Singer taps (data extractors) use it without naming a draft.
    String exclusive =
        keyword.equals("minimum")
            ? "exclusiveMinimum"
            : keyword.equals("maximum") ? "exclusiveMaximum" : null;
    if (exclusive != null && Boolean.TRUE.equals(schema.get(exclusive))) {
      return exclusive;
    }
    if (schema.get("items") instanceof List) {
      return keyword.equals("items")
          ? "prefixItems"
          : keyword.equals("additionalItems") ? "items" : keyword;
    }
    return keyword;
  }

  private SchemaNode referred(ContractFiles.Spot reference) {
    ContractFiles.Spot target = files.resolve(reference, text(reference));
    require(
        !loading.contains(files.place(target)),
        reference,
        "the contract is recursive, and a Parquet schema cannot be");
    return node(target);
  }

  private void add(String name, ContractFiles.Spot spot, Map<String, Object> keywords) {
    Object value = spot.value();
    if (ONE_SCHEMA.contains(name)) {
      keywords.put(name, node(spot));
    } else if (SCHEMA_LISTS.contains(name)) {
      List<Object> list = JsonFile.elements(value);
      require(!list.isEmpty(), spot, "this takes a list of schemas");
      keywords.put(
          name,
          IntStream.range(0, list.size()).mapToObj(i -> node(spot.child(i, list.get(i)))).toList());
    } else if (NAMED_SCHEMAS.contains(name)
        || name.equals("dependencies")
        || name.equals("dependentRequired")) {
      addNamed(name, spot, keywords);
    } else if (isPlainKeyword(name, spot)) {
      keywords.put(name, name.equals("type") && value instanceof String ? List.of(value) : value);
    }
  }

  private void addNamed(String name, ContractFiles.Spot spot, Map<String, Object> keywords) {
    for (Map.Entry<String, Object> member : object(spot, "this takes an object").entrySet()) {
      ContractFiles.Spot child = spot.child(member.getKey(), member.getValue());
      if (name.equals("patternProperties")) {
        checkPattern(child, member.getKey());
      }
      boolean keys = !NAMED_SCHEMAS.contains(name) && member.getValue() instanceof List;
      String keyword =
          keys ? "dependentRequired" : NAMED_SCHEMAS.contains(name) ? name : "dependentSchemas";
      Object named =
          keywords.computeIfAbsent(keyword, absent -> new LinkedHashMap<String, Object>());
      JsonFile.asObject(named)
          .orElseThrow()
          .put(member.getKey(), keys ? member.getValue() : node(child));
    }
  }

  /**
   * Checks the value of a keyword that holds no subschema, and returns whether to keep the keyword.
   * Returns false for an annotation such as {@code title}.
   */
  private boolean isPlainKeyword(String name, ContractFiles.Spot spot) {
    Object value = spot.value();
    switch (name) {
      case "type" -> checkTypes(spot);
      case "required" ->
          require(
              value instanceof List<?> keys && keys.stream().allMatch(String.class::isInstance),
              spot,
              "this takes a list of keys");
      case "enum" -> require(value instanceof List, spot, "this takes a list");
      case "uniqueItems", InferredContract.UNTYPED_KEYWORD ->
          require(value instanceof Boolean, spot, "this takes true or false");
      case "pattern" -> checkPattern(spot, text(spot));
      case "format", InferredContract.TYPE_KEYWORD ->
          require(value instanceof String, spot, "this takes a string");
      case "$dynamicRef", "$recursiveRef" ->
          throw files.fault(
              spot,
              "a dynamic reference is for recursive schemas, and a Parquet schema cannot be one; use $ref");
      default -> {
        boolean number = NUMBERS.contains(name);
        require(
            !number
                || (value instanceof JsonFile.Numeral numeral
                    && JsonTrees.isTractable(numeral.text())),
            spot,
            "this takes a number");
        return number || name.equals("const");
      }
    }
    return true;
  }

  private void checkTypes(ContractFiles.Spot spot) {
    for (Object type : spot.value() instanceof List<?> list ? list : List.of(spot.value())) {
      require(!type.equals(JsonFile.NULL), spot, "the type null is written in quotes, as \"null\"");
      if (!TYPES.contains(type.toString()) || !(type instanceof String)) {
        throw files.fault(
            spot, Names.unknown("type", type.toString(), TYPES.stream().sorted().toList()));
      }
    }
  }

  private void checkPattern(ContractFiles.Spot spot, String pattern) {
    try {
      Regex unused = Regex.of(pattern);
    } catch (IllegalArgumentException e) {
      throw files.fault(spot, "the pattern cannot be used: " + e.getMessage());
    }
  }

  private Map<String, Object> object(ContractFiles.Spot spot, String otherwise) {
    return JsonFile.asObject(spot.value()).orElseThrow(() -> files.fault(spot, otherwise));
  }

  private String text(ContractFiles.Spot spot) {
    require(spot.value() instanceof String, spot, "this takes a string");
    return (String) spot.value();
  }

  private void require(boolean holds, ContractFiles.Spot spot, String otherwise) {
    if (!holds) {
      throw files.fault(spot, otherwise);
    }
  }
}
