package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.rule.NumberRange;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.schema.InferredContract;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Loosens a contract (a JSON Schema) after a validation or conversion that used it. The run's
 * options may have let records break the contract, and the loosened contract accepts those records.
 * Everything else in the document stays as it was written.
 */
public final class Relaxer {

  private static final Set<String> DESCRIPTIONS = Set.of("title", "description");

  private final Declared contract;
  private final Result result;
  private final EditableSchema document;
  private final Map<FieldPath, Set<RuleDoc>> findings;
  private final boolean rescues;

  public Relaxer(ContractFiles files, Declared contract, Result result) {
    this.contract = contract;

    this.result = result;
    document = new EditableSchema(files);
    findings =
        result.findings().stream()
            .collect(
                Collectors.groupingBy(
                    Finding::path, Collectors.mapping(Finding::doc, Collectors.toSet())));
    rescues =
        result.fields().stream()
            .anyMatch(field -> field.marks().contains(FieldSummary.Mark.RESCUE));
  }

  /**
   * Returns the loosened JSON Schema text. Records that the run rejected have no effect on it,
   * because the run's field statistics describe only the records that were kept.
   */
  public String relax() {
    InferredContract inferred = new InferredContract(result.fields());
    FieldPath writtenWhole = null;
    for (FieldSummary field : result.fields()) {
      FieldPath path = field.path();
      if ((writtenWhole != null && path.startsWith(writtenWhole))
          || field.marks().contains(FieldSummary.Mark.RESCUE)) {
        continue;
      }
      Declared old = contract.at(path);
      if (old.form() != Declared.Form.valueOf(field.type().form().name())
          || (isRetyped(field, old) && TypeQueries.isJson(field.type()))) {
        put(path, inferred.schema(path));
        writtenWhole = path;
      } else {
        retypeIfNeeded(field, old, inferred);
        if (field.nulls() > 0
            && !old.isNullable()
            && isKnownToBreak(ContractRules.UNEXPECTED_NULL, path)) {
          document
              .schemasAt(toParent(path))
              .forEach(
                  schema ->
                      EditableSchema.children(schema, path.last()).forEach(Relaxer::permitNull));
        }
      }
      if (field.present() < field.places()
          && path.last() instanceof FieldPath.Key key
          && contract.at(new FieldPath(toParent(path))).required().contains(key.name())
          && isKnownToBreak(ContractRules.MISSING_FIELD, path)) {
        document
            .schemasAt(toParent(path))
            .forEach(
                object ->
                    object.computeIfPresent(
                        "required", (keyword, keys) -> without(keys, key.name())));
      }
    }
    return document.print();
  }

  private void retypeIfNeeded(FieldSummary field, Declared old, InferredContract inferred) {
    FieldPath path = field.path();
    if (!field.learned().isEmpty()) {
      Map<String, Object> schema = new InferredContract(field.learned()).schema(path);
      // The contract had no type for this field, and the run has now inferred one. While the field
      // had no type, earlier runs accepted null or an empty object in it. To keep those records
      // valid, permit null and require no keys.
      schema.replace("required", List.of());
      if (field.nulls() == 0) {
        permitNull(schema);
      }
      put(path, schema);
    } else if (old.has(Declared.Flag.UNSETTLED) && TypeQueries.isJson(field.type())) {
      List<Map<String, Object>> own =
          document.schemasAt(toParent(path)).stream()
              .flatMap(parent -> EditableSchema.children(parent, path.last()).stream())
              .toList();
      own.forEach(schema -> schema.putAll(inferred.schema(path)));
      if (own.isEmpty()) {
        put(path, inferred.schema(path));
      }
    } else if (isRetyped(field, old)) {
      retype(path, old, inferred.schema(path));
    }
  }

  /**
   * Returns whether the contract really needs loosening for the null or absent values that the run
   * counted at this path. Normally it does. In two cases the counts can mislead, so the run must
   * also have reported an error or warning at the path.
   *
   * <p>The first case is a list or map whose entries have different schemas by position or key.
   * Some of those schemas may already permit a null or absent value. The second is a run that moves
   * values of the wrong type or range to a separate "rescue" column. Each moved value leaves behind
   * a null that was not in the input.
   */
  private boolean isKnownToBreak(RuleDoc rule, FieldPath path) {
    Set<RuleDoc> broken = findings.getOrDefault(path, Set.of());
    boolean rescued =
        rescues
            && (broken.contains(ContractRules.TYPE_MISMATCH) || broken.contains(NumberRange.DOC));
    return liesInVaried(path) ? !broken.isEmpty() : !rescued || broken.contains(rule);
  }

  private static boolean isRetyped(FieldSummary field, Declared old) {
    return old.form() == Declared.Form.LEAF
        && !field.declared().orElse(field.type().label()).equals(old.label());
  }

  private boolean liesInVaried(FieldPath path) {
    return path.ancestors().stream()
        .anyMatch(outer -> contract.at(outer).has(Declared.Flag.VARIED));
  }

  /**
   * Replaces a field's schema, and keeps only its title and description. Adds the field if the
   * contract lacks it.
   */
  private void put(FieldPath path, Map<String, Object> schema) {
    List<Map<String, Object>> parents = document.schemasAt(toParent(path));
    FieldPath.Step step = path.last();
    List<Map<String, Object>> old =
        parents.stream().flatMap(parent -> EditableSchema.children(parent, step).stream()).toList();
    for (Map<String, Object> each : old) {
      each.keySet().retainAll(DESCRIPTIONS);
      each.putAll(schema);
    }
    if (old.isEmpty() && step instanceof FieldPath.Key key) {
      add(parents, key.name(), schema);
    } else if (old.isEmpty()) {
      parents.get(0).put(step == FieldPath.Each.ELEMENT ? "items" : "additionalProperties", schema);
    }
  }

  /** Changes the type in a scalar field's schema, and keeps its constraints. */
  private void retype(FieldPath path, Declared old, Map<String, Object> typed) {
    List<Map<String, Object>> facets = document.schemasAt(path.steps());
    for (Map<String, Object> facet : facets) {
      facet.remove(InferredContract.TYPE_KEYWORD);
      facet.remove(InferredContract.UNTYPED_KEYWORD);
      facet.remove("format", TypeQueries.asScalar(old.leaf()).map(Relaxer::formatOf).orElse(""));
      // Change the type, but do not add "null" to a subschema that lacked it. The subschema may be
      // a branch of a oneOf whose other branch accepts null. Null would then match both branches,
      // and the oneOf would reject it.
      facet.computeIfPresent(
          "type",
          (keyword, types) ->
              JsonFile.elements(types).contains("null")
                  ? typed.get("type")
                  : JsonFile.elements(typed.get("type")).get(0));
    }
    if (facets.isEmpty()) {
      put(path, typed);
      return;
    }
    for (Map<String, Object> parent : document.schemasAt(toParent(path))) {
      for (Map<String, Object> schema : EditableSchema.children(parent, path.last())) {
        schema.putAll(typed);
      }
    }
  }

  /** Returns the JSON Schema format that stands for a type; empty if none does. */
  private static String formatOf(Type.Scalar scalar) {
    return switch (scalar) {
      case DATE -> "date";
      case TIMESTAMP -> "date-time";
      case BOOLEAN,
          INT64,
          DOUBLE,
          LOCAL_TIMESTAMP,
          LOCAL_TIMESTAMP_NANOS,
          TIMESTAMP_NANOS,
          STRING,
          JSON ->
          "";
    };
  }

  private static List<FieldPath.Step> toParent(FieldPath path) {
    return path.steps().subList(0, path.steps().size() - 1);
  }

  private static void add(
      List<Map<String, Object>> object, String key, Map<String, Object> schema) {
    // A choice of objects may have no properties of its own.
    boolean hasProperties = object.stream().anyMatch(facet -> facet.containsKey("properties"));
    boolean added = false;
    for (Map<String, Object> facet : object) {
      if ((!added && (facet.containsKey("properties") || !hasProperties))
          || facet.containsKey("additionalProperties")
          || facet.containsKey("unevaluatedProperties")) {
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
      schema.keySet().retainAll(DESCRIPTIONS);
      old.keySet().removeAll(schema.keySet());
      schema.put("anyOf", List.of(old, JsonDocument.object("type", "null")));
      return;
    }
    schema.computeIfPresent(
        "type",
        (keyword, types) ->
            EditableSchema.with(types instanceof List ? types : List.of(types), "null"));
    schema.computeIfPresent(
        "enum", (keyword, values) -> EditableSchema.with(values, JsonFile.NULL));
  }

  private static List<Object> without(Object list, Object element) {
    return JsonFile.elements(list).stream().filter(other -> !other.equals(element)).toList();
  }
}
