package dev.joist.validator.schema;

import static java.util.Objects.requireNonNull;

import dev.joist.core.json.JsonDocument;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a JSON Schema, draft 2020-12, that accepts the records that a validation or conversion has
 * read. It is built from the type and counts that were gathered for each field ({@link
 * FieldSummary}).
 */
public final class InferredContract {
  public static final String DRAFT = "https://json-schema.org/draft/2020-12/schema";

  /**
   * Joist's keyword for the exact type of a column, such as {@code decimal(10,2)}, which standard
   * JSON Schema cannot express.
   */
  public static final String TYPE_KEYWORD = "x-joist-type";

  /**
   * Joist's keyword for a field that has never had a value to infer a type from. The field is
   * stored as JSON text until such a value appears.
   */
  public static final String UNTYPED_KEYWORD = "x-joist-untyped";

  private final Map<FieldPath, FieldSummary> fields = new HashMap<>();

  public InferredContract(List<FieldSummary> summaries) {
    for (FieldSummary field : summaries) {
      fields.put(field.path(), field);
    }
  }

  /** Returns the complete JSON Schema for records of this type. */
  public Map<String, Object> document(Type.Struct record) {
    Map<String, Object> document = JsonDocument.object("$schema", DRAFT, "type", "object");
    addProperties(document, FieldPath.ROOT, record);
    return document;
  }

  /** Returns the schema of one field. */
  public Map<String, Object> schema(FieldPath path) {
    FieldSummary field = requireNonNull(fields.get(path));
    return field.type().accept(new FieldSchema(field));
  }

  private final class FieldSchema implements Type.Visitor<Map<String, Object>> {
    private final FieldSummary field;
    private final String label;

    FieldSchema(FieldSummary field) {
      this.field = field;
      label = field.declared().orElse(field.type().label());
    }

    @Override
    public Map<String, Object> scalar(Type.Scalar scalar) {
      return switch (scalar) {
        case BOOLEAN -> of("boolean");
        case INT64 -> of("integer");
        case DOUBLE ->
            label.equals(scalar.label()) ? of("number") : of("number", TYPE_KEYWORD, label);
        case DATE -> of("string", "format", "date");
        case LOCAL_TIMESTAMP, LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS ->
            of("string", TYPE_KEYWORD, label);
        case TIMESTAMP ->
            field.marks().contains(FieldSummary.Mark.LOOSE_TIMES)
                ? of("string", TYPE_KEYWORD, label)
                : of("string", "format", "date-time");
        case STRING -> of("string");
        case JSON ->
            field.marks().contains(FieldSummary.Mark.UNTYPED)
                ? JsonDocument.object(TYPE_KEYWORD, label, UNTYPED_KEYWORD, true)
                : JsonDocument.object(TYPE_KEYWORD, label);
      };
    }

    @Override
    public Map<String, Object> decimal(Type.Decimal decimal) {
      return of(decimal.scale() == 0 ? "integer" : "number", TYPE_KEYWORD, label);
    }

    @Override
    public Map<String, Object> list(Type.ListOf list) {
      return of("array", "items", schema(field.path().element()));
    }

    @Override
    public Map<String, Object> map(Type.MapOf map) {
      return of("object", "additionalProperties", schema(field.path().mapValue()));
    }

    @Override
    public Map<String, Object> struct(Type.Struct struct) {
      Map<String, Object> schema = of("object");
      addProperties(schema, field.path(), struct);
      return schema;
    }

    private Map<String, Object> of(String type, Object... keywords) {
      boolean nullable = field.nulls() > 0 || field.declared().isPresent();
      Map<String, Object> schema =
          JsonDocument.object("type", nullable ? List.of(type, "null") : type);
      schema.putAll(JsonDocument.object(keywords));
      return schema;
    }
  }

  private void addProperties(Map<String, Object> schema, FieldPath path, Type.Struct struct) {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Type.Field member : struct.fields()) {
      FieldSummary field = requireNonNull(fields.get(path.key(member.name())));
      if (field.marks().contains(FieldSummary.Mark.RESCUE)) {
        continue;
      }
      properties.put(member.name(), schema(field.path()));
      if (field.declared().isEmpty() && field.present() > 0 && field.present() == field.places()) {
        required.add(member.name());
      }
    }
    schema.put("properties", properties);
    schema.put("required", required);
    schema.put("additionalProperties", false);
  }
}
