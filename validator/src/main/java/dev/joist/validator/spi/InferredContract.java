package dev.joist.validator.spi;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.text.JsonDocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the JSON Schema, draft 2020-12, that the judged input passes. */
public final class InferredContract {
  public static final String DRAFT = "https://json-schema.org/draft/2020-12/schema";

  /** Says what JSON Schema cannot: the exact type of a column. */
  public static final String TYPE_KEYWORD = "x-joist-type";

  private final Map<FieldPath, FieldSummary> fields = new HashMap<>();

  public InferredContract(Result result) {
    for (FieldSummary field : result.fields()) {
      fields.put(field.path(), field);
    }
  }

  /** Returns the whole document for a record's type. */
  public Map<String, Object> document(Type.Struct record) {
    Map<String, Object> document = JsonDocument.object("$schema", DRAFT, "type", "object");
    addProperties(document, FieldPath.ROOT, record);
    return document;
  }

  /** Returns the schema of one field. */
  public Map<String, Object> schema(FieldPath path) {
    FieldSummary field = requireNonNull(fields.get(path));
    Type type = field.type();
    Map<String, Object> schema = new LinkedHashMap<>();
    if (type != Type.Scalar.JSON) {
      schema.put(
          "type",
          field.nulls() > 0 || field.declared().isPresent()
              ? List.of(jsonType(type), "null")
              : jsonType(type));
    }
    if (type instanceof Type.Struct struct) {
      addProperties(schema, path, struct);
    } else if (type instanceof Type.ListOf) {
      schema.put("items", schema(path.element()));
    } else if (type instanceof Type.MapOf) {
      schema.put("additionalProperties", schema(path.mapValue()));
    } else if (type == Type.Scalar.DATE) {
      schema.put("format", "date");
    } else if (type == Type.Scalar.TIMESTAMP && !field.spacedTimes()) {
      schema.put("format", "date-time");
    } else if (needsKeyword(type) || !field.declared().orElse(type.label()).equals(type.label())) {
      schema.put(TYPE_KEYWORD, field.declared().orElse(type.label()));
    }
    return schema;
  }

  private void addProperties(Map<String, Object> schema, FieldPath path, Type.Struct struct) {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Type.Field member : struct.fields()) {
      FieldSummary field = requireNonNull(fields.get(path.key(member.name())));
      properties.put(member.name(), schema(field.path()));
      if (field.declared().isEmpty() && field.present() > 0 && field.present() == field.places()) {
        required.add(member.name());
      }
    }
    schema.put("properties", properties);
    schema.put("required", required);
    schema.put("additionalProperties", false);
  }

  private static boolean needsKeyword(Type type) {
    return type instanceof Type.Decimal
        || type == Type.Scalar.JSON
        || type == Type.Scalar.TIMESTAMP
        || type == Type.Scalar.LOCAL_TIMESTAMP;
  }

  private static String jsonType(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOLEAN -> "boolean";
        case INT64 -> "integer";
        case DOUBLE -> "number";
        case DATE, LOCAL_TIMESTAMP, TIMESTAMP, STRING, JSON -> "string";
      };
    }
    if (type instanceof Type.Decimal decimal) {
      return decimal.scale() == 0 ? "integer" : "number";
    }
    return type instanceof Type.ListOf ? "array" : "object";
  }
}
