package dev.joist.converter.internal.schema;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import java.util.StringJoiner;

/** The column list with which Druid's SQL-based ingestion reads the records as JSON. */
public record DruidSchema(FieldPath path, Misfits misfits) implements Type.Visitor<String> {
  private static final String NESTED = "TYPE('COMPLEX<json>')";

  public static String render(Type.Struct record) {
    Misfits misfits = new Misfits("Druid");

    StringJoiner columns = new StringJoiner(",\n  ", "EXTEND (\n  ", "\n)\n");
    for (Type.Field field : record.fields()) {
      misfits.checkName(FieldPath.ROOT.key(field.name()), field.name());
      if (field.name().equals("__time") && !TypeQueries.isInteger(field.type())) {
        misfits.add(
            FieldPath.ROOT.key(field.name()),
            "a field of that name must be a long; rename it in a recipe");
      }
      columns.add(
          Misfits.quote(field.name(), "\"")
              + " "
              + field.type().accept(new DruidSchema(FieldPath.ROOT.key(field.name()), misfits)));
    }
    return misfits.orElse(columns.toString());
  }

  @Override
  public String scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case INT64 -> "BIGINT";
      case DOUBLE -> "DOUBLE";
      case BOOLEAN,
          DATE,
          LOCAL_TIMESTAMP,
          TIMESTAMP,
          LOCAL_TIMESTAMP_NANOS,
          TIMESTAMP_NANOS,
          STRING ->
          "VARCHAR";
      case JSON -> NESTED;
    };
  }

  @Override
  public String decimal(Type.Decimal decimal) {
    misfits.add(path, "it has no exact decimals; send them as strings");
    return NESTED;
  }

  @Override
  public String list(Type.ListOf list) {
    String element = list.element().accept(new DruidSchema(path.element(), misfits));
    return element.equals(NESTED) || !TypeQueries.isLeaf(list.element())
        ? NESTED
        : element + " ARRAY";
  }

  @Override
  public String map(Type.MapOf map) {
    map.value().accept(new DruidSchema(path.mapValue(), misfits));
    return NESTED;
  }

  @Override
  public String struct(Type.Struct struct) {
    struct
        .fields()
        .forEach(field -> field.type().accept(new DruidSchema(path.key(field.name()), misfits)));
    return NESTED;
  }
}
