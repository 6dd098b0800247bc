package dev.joist.converter.internal.schema;

import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.text.JsonDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The JSON schema file of a BigQuery table. */
public final class BigQuerySchema {
  private static final int DEEPEST = 15;
  private static final int NUMERIC_SCALE = 9;
  private static final int NUMERIC_INTEGER_DIGITS = 29;

  /** BigQuery's flexible column names, without the prefixes that it keeps for itself. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_)[\\p{L}\\p{N}\\p{Pc}\\p{Pd}\\p{M}&%=+:'<>#| ]{0,300}");

  private final Misfits misfits = new Misfits("BigQuery");

  private BigQuerySchema() {}

  public static String render(Result result, Type.Struct record) {
    BigQuerySchema schema = new BigQuerySchema();
    for (FieldSummary field : result.fields()) {
      List<FieldPath.Step> steps = field.path().steps();
      if (field.nulls() > 0 && steps.get(steps.size() - 1) == FieldPath.Each.ELEMENT) {
        schema.misfits.add(field.path(), "a list cannot hold null");
      }
    }
    return schema.misfits.orElse(JsonDocument.print(schema.fields(FieldPath.ROOT, record, 0)));
  }

  private List<Map<String, Object>> fields(FieldPath path, Type.Struct struct, int depth) {
    misfits.checkNames(path, struct);
    List<Map<String, Object>> fields = new ArrayList<>();
    for (Type.Field field : struct.fields()) {
      if (!NAME.matcher(field.name()).matches()) {
        misfits.add(path.key(field.name()), "a column cannot have that name");
      }
      fields.add(field(field.name(), path.key(field.name()), field.type(), depth));
    }
    return fields;
  }

  private Map<String, Object> field(String name, FieldPath path, Type type, int depth) {
    if (type instanceof Type.ListOf list) {
      Map<String, Object> field = field(name, path.element(), list.element(), depth);
      if ("REPEATED".equals(field.put("mode", "REPEATED"))) {
        misfits.add(path.element(), "a list cannot hold lists or maps");
      }
      return field;
    }
    if (!(type instanceof Type.Struct || type instanceof Type.MapOf)) {
      return column(name, leaf(type), "NULLABLE");
    }
    if (depth == DEEPEST) {
      misfits.add(path, "it lies more than 15 records deep");
    }
    Map<String, Object> record =
        column(name, "RECORD", type instanceof Type.MapOf ? "REPEATED" : "NULLABLE");
    record.put(
        "fields",
        type instanceof Type.MapOf map
            ? List.of(
                column("key", "STRING", "REQUIRED"),
                field("value", path.mapValue(), map.value(), depth + 1))
            : fields(path, (Type.Struct) type, depth + 1));
    return record;
  }

  private static Map<String, Object> column(String name, String type, String mode) {
    return JsonDocument.object("name", name, "type", type, "mode", mode);
  }

  private static String leaf(Type type) {
    if (type instanceof Type.Decimal decimal) {
      return decimal.scale() <= NUMERIC_SCALE
              && decimal.precision() - decimal.scale() <= NUMERIC_INTEGER_DIGITS
          ? "NUMERIC"
          : "BIGNUMERIC";
    }
    return switch ((Type.Scalar) type) {
      case BOOLEAN, DATE, TIMESTAMP, STRING, JSON -> ((Type.Scalar) type).name();
      case INT64 -> "INTEGER";
      case DOUBLE -> "FLOAT";
      case LOCAL_TIMESTAMP -> "DATETIME";
    };
  }
}
