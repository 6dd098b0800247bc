package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Locale;

/** The statement that creates a DuckDB table for the Parquet file. */
public final class DuckDbSchema {
  private final Misfits misfits = new Misfits("DuckDB");

  private DuckDbSchema() {}

  public static String render(Type.Struct record) {
    DuckDbSchema schema = new DuckDbSchema();
    return schema.misfits.orElse(
        "CREATE TABLE records (\n  " + schema.fields(FieldPath.ROOT, record, ",\n  ") + "\n);\n");
  }

  private String fields(FieldPath path, Type.Struct struct, String separator) {
    misfits.checkNames(path, struct);
    return struct.fields().stream()
        .map(
            field ->
                Misfits.quote(field.name(), "\"")
                    + " "
                    + type(path.key(field.name()), field.type()))
        .collect(joining(separator));
  }

  private String type(FieldPath path, Type type) {
    if (type instanceof Type.Struct struct) {
      return "STRUCT(" + fields(path, struct, ", ") + ")";
    }
    if (type instanceof Type.ListOf list) {
      return type(path.element(), list.element()) + "[]";
    }
    if (type instanceof Type.MapOf map) {
      return "MAP(VARCHAR, " + type(path.mapValue(), map.value()) + ")";
    }
    if (!(type instanceof Type.Scalar scalar)) {
      return type.toString().toUpperCase(Locale.ROOT);
    }
    return switch (scalar) {
      case BOOLEAN, DOUBLE, DATE, JSON -> scalar.name();
      case INT64 -> "BIGINT";
      case LOCAL_TIMESTAMP -> "TIMESTAMP";
      case TIMESTAMP -> "TIMESTAMPTZ";
      case STRING -> "VARCHAR";
    };
  }
}
