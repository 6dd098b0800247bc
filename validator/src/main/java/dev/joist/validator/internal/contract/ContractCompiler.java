package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Limits;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeNames;
import dev.joist.validator.schema.InferredContract;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Derives one column type for each field of a contract (a JSON Schema). It also decides who checks
 * each keyword. Joist checks types, nulls and keys itself as it reads the records, and the code
 * calls these keywords "streamed". All other keywords become constraints for the
 * json-schema-validator library.
 *
 * <p>One instance compiles one field. Several schemas can apply to a field, such as the parts of an
 * {@code allOf}. They are called the field's {@link Facets}.
 */
public final class ContractCompiler {
  private static final Map<String, Kind> KINDS =
      Map.of(
          "null",
          Kind.NULL,
          "boolean",
          Kind.BOOLEAN,
          "integer",
          Kind.NUMBER,
          "number",
          Kind.NUMBER,
          "string",
          Kind.STRING,
          "object",
          Kind.OBJECT,
          "array",
          Kind.LIST);
  private static final Set<String> TIME_FORMATS = Set.of("date", "date-time");

  /**
   * A compiled contract.
   *
   * @param record the types and constraints of the whole record
   * @param unsettled for each field that has no single type, a message that says where the contract
   *     describes the field and which types it permits
   */
  public record Compiled(Declared record, Map<FieldPath, String> unsettled) {}

  private final SchemaNode place;
  private final Facets facets;
  private final ObjectChoice choice;
  private final Set<String> types;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final FieldPath path;
  private final Map<FieldPath, String> unsettled;
  private final Set<Declared.Mark> flags = new HashSet<>();

  private ContractCompiler(
      List<SchemaNode> nodes, FieldPath path, Map<FieldPath, String> unsettled) {
    this.path = path;
    this.unsettled = unsettled;
    place = nodes.get(0);
    facets = new Facets(nodes);
    choice = new ObjectChoice(facets);
    types = facets.types();
    types.forEach(type -> kinds.add(requireNonNull(KINDS.get(type))));
    if (path.steps().size() > Limits.DEPTH) {
      throw place.fault("the contract nests deeper than 64 levels");
    }
  }

  public static Compiled compile(SchemaNode contract) {
    ContractCompiler record =
        new ContractCompiler(List.of(contract), FieldPath.ROOT, new LinkedHashMap<>());
    if (!record.kinds.contains(Kind.OBJECT)
        || !(record.hasProperties() || record.choice.namesAllFields())) {
      throw contract.fault(
          "a contract describes one record: an object with \"properties\", or an array of such \"items\"");
    }
    Declared declared = record.object();
    if (declared.form() != Declared.Form.STRUCT) {
      throw new JoistException(requireNonNull(record.unsettled.get(FieldPath.ROOT)));
    }
    return new Compiled(declared, record.unsettled);
  }

  private Declared field() {
    Optional<String> named = facets.text(InferredContract.TYPE_KEYWORD);
    if (named.isPresent()) {
      return named(named.get());
    }
    boolean namesFields = hasProperties() || choice.namesAllFields();
    if (types.equals(Facets.ANY_TYPE) && (namesFields || !facets.each("items").isEmpty())) {
      kinds.retainAll(Set.of(Kind.NULL, namesFields ? Kind.OBJECT : Kind.LIST));
      flags.add(Declared.Flag.ASSUMED);
    }
    List<Kind> typed = kinds.stream().filter(kind -> kind != Kind.NULL).toList();
    if (kinds.isEmpty()) {
      throw place.fault("this field has no single type, as it takes no value at all");
    }
    if (typed.size() > 1) {
      return unsettled(
          types.equals(Facets.ANY_TYPE)
              ? "any type"
              : Words.list(typed.stream().map(Kind::phrase).toList(), "or"));
    }
    return switch (typed.isEmpty() ? Kind.NULL : typed.get(0)) {
      case NULL -> leaf(Declared.leaf(Type.Scalar.JSON));
      case BOOLEAN -> leaf(Declared.leaf(Type.Scalar.BOOLEAN));
      case NUMBER ->
          leaf(Declared.leaf(types.contains("number") ? Type.Scalar.DOUBLE : Type.Scalar.INT64));
      case STRING -> string();
      case OBJECT -> object();
      case LIST -> list();
    };
  }

  private Declared unsettled(String takes) {
    unsettled.put(
        path,
        place.place()
            + ": "
            + (path.isRoot() ? "the record" : path)
            + " has no single type, as it takes "
            + takes);
    flags.add(Declared.Flag.UNSETTLED);
    return leaf(Declared.leaf(Type.Scalar.JSON));
  }

  private Declared named(String name) {
    Declared named;
    try {
      named = TypeNames.parse(name);
    } catch (JoistException e) {
      throw place.fault(String.valueOf(e.getMessage()));
    }
    kinds.retainAll(named.kinds());
    if (named.isJson()
        && facets
            .nodes()
            .anyMatch(
                node ->
                    Boolean.TRUE.equals(node.keywords().get(InferredContract.UNTYPED_KEYWORD)))) {
      flags.add(Declared.Flag.UNTYPED);
    }
    if (!named.isJson() && kinds.stream().allMatch(kind -> kind == Kind.NULL)) {
      throw place.fault("\"x-joist-type\": \"" + name + "\" contradicts the field's type");
    }
    return named.form() == Declared.Form.MAP ? map() : leaf(named);
  }

  private Declared string() {
    String format = facets.text("format").orElse("");
    if (format.equals("date-time")) {
      return leaf(
          Declared.of(
              Declared.Form.LEAF, Type.Scalar.TIMESTAMP, kinds, Set.of(Declared.Flag.RFC_3339)));
    }
    return leaf(Declared.leaf(format.equals("date") ? Type.Scalar.DATE : Type.Scalar.STRING));
  }

  private Declared leaf(Declared type) {
    flags.addAll(type.flags());
    if (types.contains("integer") && !types.contains("number")) {
      flags.add(Declared.Flag.INTEGRAL);
    }
    boolean time = TimeForms.isTime(type.leaf());
    return new Declared(
        Declared.Form.LEAF,
        type.leaf(),
        kinds,
        flags,
        Map.of(),
        Set.of(),
        constraints(
            node ->
                time
                        && node.text("format").filter(TIME_FORMATS::contains).isPresent()
                        && node.text("format").equals(facets.text("format"))
                    ? Set.of("format")
                    : Set.of()));
  }

  private Declared object() {
    if (hasProperties() || choice.namesAllFields()) {
      return struct();
    }
    if (!choice.keys().isEmpty()) {
      return unsettled("several sorts of object");
    }
    return mapValues().isEmpty() ? leaf(Declared.leaf(Type.Scalar.JSON)) : map();
  }

  private Declared struct() {
    Map<String, Declared> members = new LinkedHashMap<>();
    for (String key :
        facets
            .nodes()
            .flatMap(node -> node.named("properties").keySet().stream())
            .distinct()
            .toList()) {
      List<SchemaNode> schemas = schemasOf(key);
      if (schemas.stream().noneMatch(SchemaNode::isNothing)) {
        members.put(key, new ContractCompiler(schemas, path.key(key), unsettled).field());
      }
    }
    for (String key : choice.keys()) {
      if (facets.nodes().noneMatch(node -> node.named("properties").containsKey(key))
          && schemasOf(key).stream().noneMatch(SchemaNode::isNothing)) {
        Map<FieldPath, String> inside = new LinkedHashMap<>();
        Optional<Declared> member =
            choice.member(
                key, schemas -> new ContractCompiler(schemas, path.key(key), inside).field());
        member.ifPresent(
            type -> {
              members.put(key, type);
              unsettled.putAll(inside);
            });
        // Beside properties of the object's own, a branch may only constrain a key that is not
        // meant to have a column.
        if (member.isEmpty() && !hasProperties()) {
          return unsettled(
              "several sorts of object, which do not agree on a type for " + path.key(key));
        }
      }
    }
    Set<String> required = new LinkedHashSet<>();
    for (SchemaNode node : facets.nodes().toList()) {
      for (Object key : JsonFile.elements(node.keywords().get("required"))) {
        if (!members.containsKey((String) key)) {
          throw node.fault(
              Quoting.json((String) key) + " is required, but \"properties\" gives it no type");
        }
        required.add((String) key);
      }
    }
    if (members.isEmpty()) {
      throw place.fault("this object forbids each of its properties");
    }
    return new Declared(
        Declared.Form.STRUCT,
        Type.Scalar.JSON,
        kinds,
        flags,
        members,
        required,
        constraints(node -> streamedOfStruct(node, members.keySet())));
  }

  /**
   * Returns the schemas that the value of one key of this object must meet. The object itself may
   * have several schemas, as with {@code allOf}. From each, this takes the key's entry under {@code
   * properties}. If a schema has no such entry and no {@code patternProperties}, its {@code
   * additionalProperties} is taken instead.
   */
  private List<SchemaNode> schemasOf(String key) {
    List<SchemaNode> own = new ArrayList<>();
    List<SchemaNode> catchAll = new ArrayList<>();
    for (SchemaNode node : facets.nodes().toList()) {
      Object schema =
          JsonFile.asObject(node.keywords().get("properties")).orElse(Map.of()).get(key);
      if (schema instanceof SchemaNode named) {
        own.add(named);
      } else if (!node.has("patternProperties")) {
        node.child("additionalProperties").ifPresent(catchAll::add);
      }
    }
    own.addAll(catchAll);
    return own;
  }

  /**
   * Returns the keywords of a struct's schema that Joist checks itself.
   *
   * <p>These usually include {@code additionalProperties: false}, because Joist already reports
   * every key that is not a member of the struct. The exception is a struct with members that
   * {@code node} does not list, such as those from another part of an {@code allOf}. Joist would
   * accept those keys although {@code node} forbids them, so json-schema-validator must check the
   * keyword. {@code unevaluatedProperties} is treated the same way.
   */
  private static Set<String> streamedOfStruct(SchemaNode node, Set<String> members) {
    Set<String> streamed = new HashSet<>(Set.of("properties", "required"));
    if (forbidsNoMember(node, "additionalProperties", node.named("properties").keySet(), members)) {
      streamed.add("additionalProperties");
    }
    if (forbidsNoMember(node, "unevaluatedProperties", UnevaluatedKeywords.names(node), members)) {
      streamed.add("unevaluatedProperties");
    }
    return streamed;
  }

  private static boolean forbidsNoMember(
      SchemaNode node, String keyword, Set<String> named, Set<String> members) {
    return node.child(keyword)
        .filter(others -> others.isAnything() || (others.isNothing() && named.containsAll(members)))
        .isPresent();
  }

  private Declared map() {
    boolean patterned = facets.nodes().anyMatch(node -> node.has("patternProperties"));
    boolean varied =
        patterned
            || facets.each("additionalProperties").stream().anyMatch(SchemaNode::isNothing)
            || hasProperties();
    if (varied) {
      flags.add(Declared.Flag.VARIED);
    }
    Declared value = entry(path.mapValue(), patterned ? anyOf(mapValues()) : mapValues());
    List<Declared.Constraint> constraints =
        constraints(node -> varied ? Set.of() : Set.of("additionalProperties"));
    return new Declared(
        Declared.Form.MAP,
        Type.Scalar.JSON,
        kinds,
        flags,
        Map.of(Declared.ENTRY, value),
        Set.of(),
        constraints);
  }

  private List<SchemaNode> mapValues() {
    Stream<SchemaNode> patterned =
        facets.nodes().flatMap(node -> node.named("patternProperties").values().stream());
    return Stream.concat(facets.each("additionalProperties").stream(), patterned)
        .filter(node -> !node.isAnything() && !node.isNothing())
        .toList();
  }

  private Declared list() {
    List<SchemaNode> positions =
        facets.nodes().flatMap(node -> node.children("prefixItems").stream()).toList();
    List<SchemaNode> items =
        facets.each("items").stream()
            .filter(node -> !node.isAnything() && !node.isNothing())
            .toList();
    Declared element =
        entry(
            path.element(),
            positions.isEmpty()
                ? items
                : anyOf(Stream.concat(positions.stream(), items.stream()).toList()));
    boolean streamed =
        positions.isEmpty() && facets.each("items").stream().noneMatch(SchemaNode::isNothing);
    if (!streamed) {
      flags.add(Declared.Flag.VARIED);
    }
    List<Declared.Constraint> constraints =
        constraints(node -> streamed ? Set.of("items") : Set.of());
    return new Declared(
        Declared.Form.LIST,
        Type.Scalar.JSON,
        kinds,
        flags,
        Map.of(Declared.ENTRY, element),
        Set.of(),
        constraints);
  }

  /**
   * Returns the declaration of list elements or map values that must meet all these schemas. With
   * no schemas, their type is JSON text.
   */
  private Declared entry(FieldPath at, List<SchemaNode> schemas) {
    return schemas.isEmpty()
        ? Declared.leaf(Type.Scalar.JSON)
        : new ContractCompiler(schemas, at, unsettled).field();
  }

  /**
   * Combines the different schemas of a list's elements, or of a map's values, into one {@code
   * anyOf}. The entries share one column, so they need a single type. json-schema-validator still
   * checks each entry against the schema for its position or key.
   */
  private static List<SchemaNode> anyOf(List<SchemaNode> schemas) {
    return schemas.isEmpty()
        ? schemas
        : List.of(new SchemaNode(schemas.get(0).place(), Map.of("anyOf", schemas)));
  }

  /**
   * Returns whether any of this field's schemas names a property. An empty {@code properties} does
   * not count, because the schemas of Singer taps (data extractors) use it for an object with
   * arbitrary keys.
   */
  private boolean hasProperties() {
    return facets.nodes().anyMatch(node -> !node.named("properties").isEmpty());
  }

  /**
   * Returns the constraints that json-schema-validator must check for this field. They are the
   * keywords left in the field's schemas after removing the type keywords and the keywords that
   * Joist checks itself.
   *
   * @param streamed given a schema, returns the keywords in it that Joist checks itself
   */
  private List<Declared.Constraint> constraints(Function<SchemaNode, Set<String>> streamed) {
    List<Declared.Constraint> constraints = new ArrayList<>();
    for (Facets.Facet facet : facets.all()) {
      Map<String, Object> rest = new LinkedHashMap<>(facet.node().keywords());
      rest.keySet().removeAll(streamed.apply(facet.whole()));
      rest.keySet()
          .removeAll(
              Set.of("type", InferredContract.TYPE_KEYWORD, InferredContract.UNTYPED_KEYWORD));
      Map<String, Object> unevaluated = UnevaluatedKeywords.schemaOf(facet.whole(), rest.keySet());
      rest.keySet().removeAll(UnevaluatedKeywords.KEYWORDS);
      rest.replaceAll((keyword, value) -> SchemaNode.plain(value));
      if (rest.containsKey("additionalProperties") && !rest.containsKey("properties")) {
        Map<String, Object> known = new LinkedHashMap<>();
        facet.node().named("properties").keySet().forEach(key -> known.put(key, true));
        rest.put("properties", known);
      }
      for (Map<String, Object> schema : List.of(rest, unevaluated)) {
        if (!schema.isEmpty()) {
          constraints.add(
              new Declared.Constraint(schema, facet.node().place(), facet.appliesToNull()));
        }
      }
    }
    return constraints;
  }
}
