package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Locale;

/** The DDL string that Spark's readers take as a schema. */
public final class SparkSchema {
  private final Misfits misfits = new Misfits("Spark");

  private SparkSchema() {}

  public static String render(Type.Struct record) {
    SparkSchema schema = new SparkSchema();
    return schema.misfits.orElse(schema.fields(FieldPath.ROOT, record, " ", ",\n") + "\n");
  }

  private String fields(FieldPath path, Type.Struct struct, String beforeType, String separator) {
    misfits.checkNames(path, struct);
    return struct.fields().stream()
        .map(
            field ->
                Misfits.quote(field.name(), "`")
                    + beforeType
                    + type(path.key(field.name()), field.type()))
        .collect(joining(separator));
  }

  private String type(FieldPath path, Type type) {
    if (type instanceof Type.Struct struct) {
      return "STRUCT<" + fields(path, struct, ": ", ", ") + ">";
    }
    if (type instanceof Type.ListOf list) {
      return "ARRAY<" + type(path.element(), list.element()) + ">";
    }
    if (type instanceof Type.MapOf map) {
      return "MAP<STRING, " + type(path.mapValue(), map.value()) + ">";
    }
    if (!(type instanceof Type.Scalar scalar)) {
      return type.toString().toUpperCase(Locale.ROOT);
    }
    return switch (scalar) {
      case BOOLEAN, DOUBLE, DATE, TIMESTAMP -> scalar.name();
      case INT64 -> "BIGINT";
      case LOCAL_TIMESTAMP -> "TIMESTAMP_NTZ";
      case STRING, JSON -> "STRING";
    };
  }
}
