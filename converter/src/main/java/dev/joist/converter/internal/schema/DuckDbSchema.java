package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Locale;

/**
 * The statement that creates a DuckDB table for the Parquet file. As a visitor, the type at a path.
 */
public record DuckDbSchema(FieldPath path, Misfits misfits) implements Type.Visitor<String> {
  public static String render(Type.Struct record) {
    DuckDbSchema schema = new DuckDbSchema(FieldPath.ROOT, new Misfits("DuckDB"));
    return schema.misfits.orElse(
        "CREATE TABLE records (\n  " + schema.fields(record, ",\n  ") + "\n);\n");
  }

  @Override
  public String scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN, DOUBLE, DATE, JSON -> scalar.name();
      case INT64 -> "BIGINT";
      case LOCAL_TIMESTAMP -> "TIMESTAMP";
      case TIMESTAMP -> "TIMESTAMPTZ";
      case STRING -> "VARCHAR";
    };
  }

  @Override
  public String decimal(Type.Decimal decimal) {
    return decimal.toString().toUpperCase(Locale.ROOT);
  }

  @Override
  public String list(Type.ListOf list) {
    return list.element().accept(at(path.element())) + "[]";
  }

  @Override
  public String map(Type.MapOf map) {
    return "MAP(VARCHAR, " + map.value().accept(at(path.mapValue())) + ")";
  }

  @Override
  public String struct(Type.Struct struct) {
    return "STRUCT(" + fields(struct, ", ") + ")";
  }

  private String fields(Type.Struct struct, String separator) {
    misfits.checkNames(path, struct);
    return struct.fields().stream()
        .map(
            field ->
                Misfits.quote(field.name(), "\"")
                    + " "
                    + field.type().accept(at(path.key(field.name()))))
        .collect(joining(separator));
  }

  private DuckDbSchema at(FieldPath below) {
    return new DuckDbSchema(below, misfits);
  }
}
