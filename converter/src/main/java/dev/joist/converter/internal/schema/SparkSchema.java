package dev.joist.converter.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Locale;

/** The DDL string that Spark's readers take as a schema. As a visitor, the type at a path. */
public record SparkSchema(FieldPath path, Misfits misfits) implements Type.Visitor<String> {
  public static String render(Type.Struct record) {
    SparkSchema schema = new SparkSchema(FieldPath.ROOT, new Misfits("Spark"));
    return schema.misfits.orElse(schema.fields(record, " ", ",\n") + "\n");
  }

  @Override
  public String scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN, DOUBLE, DATE, TIMESTAMP -> scalar.name();
      case INT64 -> "BIGINT";
      case LOCAL_TIMESTAMP -> "TIMESTAMP_NTZ";
      case STRING, JSON -> "STRING";
    };
  }

  @Override
  public String decimal(Type.Decimal decimal) {
    return decimal.toString().toUpperCase(Locale.ROOT);
  }

  @Override
  public String list(Type.ListOf list) {
    return "ARRAY<" + list.element().accept(at(path.element())) + ">";
  }

  @Override
  public String map(Type.MapOf map) {
    return "MAP<STRING, " + map.value().accept(at(path.mapValue())) + ">";
  }

  @Override
  public String struct(Type.Struct struct) {
    return "STRUCT<" + fields(struct, ": ", ", ") + ">";
  }

  private String fields(Type.Struct struct, String beforeType, String separator) {
    misfits.checkNames(path, struct);
    return struct.fields().stream()
        .map(
            field ->
                Misfits.quote(field.name(), "`")
                    + beforeType
                    + field.type().accept(at(path.key(field.name()))))
        .collect(joining(separator));
  }

  private SparkSchema at(FieldPath below) {
    return new SparkSchema(below, misfits);
  }
}
