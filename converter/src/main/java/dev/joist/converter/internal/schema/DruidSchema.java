package dev.joist.converter.internal.schema;

import dev.joist.converter.internal.column.Column;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.StringJoiner;

/** The column list with which Druid's SQL-based ingestion reads the records as JSON. */
public final class DruidSchema {
  private static final String NESTED = "TYPE('COMPLEX<json>')";

  private DruidSchema() {}

  public static String render(Type.Struct record) {
    Misfits misfits = new Misfits("Druid");
    for (Column column : Column.allOf(record)) {
      if (column.type() instanceof Type.Decimal) {
        misfits.add(column.path(), "it has no exact decimals; send them as strings");
      }
    }
    StringJoiner columns = new StringJoiner(",\n  ", "EXTEND (\n  ", "\n)\n");
    for (Type.Field field : record.fields()) {
      misfits.checkName(FieldPath.ROOT.key(field.name()), field.name());
      if (field.name().equals("__time") && field.type() != Type.Scalar.INT64) {
        misfits.add(
            FieldPath.ROOT.key(field.name()),
            "a field of that name must be a long; rename it in a recipe");
      }
      columns.add(Misfits.quote(field.name(), "\"") + " " + type(field.type()));
    }
    return misfits.orElse(columns.toString());
  }

  private static String type(Type type) {
    if (type instanceof Type.ListOf list
        && list.element() instanceof Type.Scalar element
        && element != Type.Scalar.JSON) {
      return type(element) + " ARRAY";
    }
    if (!(type instanceof Type.Scalar scalar)) {
      return NESTED;
    }
    return switch (scalar) {
      case INT64 -> "BIGINT";
      case DOUBLE -> "DOUBLE";
      case BOOLEAN, DATE, LOCAL_TIMESTAMP, TIMESTAMP, STRING -> "VARCHAR";
      case JSON -> NESTED;
    };
  }
}
