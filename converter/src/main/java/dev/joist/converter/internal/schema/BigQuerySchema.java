package dev.joist.converter.internal.schema;

import dev.joist.core.json.JsonDocument;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The JSON schema file of a BigQuery table. */
public final class BigQuerySchema {
  private static final int DEEPEST = 15;
  private static final int NUMERIC_SCALE = 9;
  private static final int NUMERIC_INTEGER_DIGITS = 29;

  /** Matches BigQuery's flexible column names, except those that start with a reserved prefix. */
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
      fields.add(field.type().accept(new Field(field.name(), path.key(field.name()), depth)));
    }
    return fields;
  }

  /** Builds the schema entry of one field, which is nested inside {@code depth} RECORD fields. */
  private final class Field implements Type.Visitor<Map<String, Object>> {
    private final String name;
    private final FieldPath path;
    private final int depth;

    Field(String name, FieldPath path, int depth) {
      this.name = name;
      this.path = path;
      this.depth = depth;
    }

    @Override
    public Map<String, Object> scalar(Type.Scalar scalar) {
      String type =
          switch (scalar) {
            case BOOLEAN, DATE, TIMESTAMP, STRING, JSON -> scalar.name();
            case INT64 -> "INTEGER";
            case DOUBLE -> "FLOAT";
            case LOCAL_TIMESTAMP -> "DATETIME";
            case LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS -> misfits.nanos(path);
          };
      return column(name, type, "NULLABLE");
    }

    @Override
    public Map<String, Object> decimal(Type.Decimal decimal) {
      boolean narrow =
          decimal.scale() <= NUMERIC_SCALE
              && decimal.precision() - decimal.scale() <= NUMERIC_INTEGER_DIGITS;
      return column(name, narrow ? "NUMERIC" : "BIGNUMERIC", "NULLABLE");
    }

    @Override
    public Map<String, Object> list(Type.ListOf list) {
      Map<String, Object> field = list.element().accept(new Field(name, path.element(), depth));
      if ("REPEATED".equals(field.put("mode", "REPEATED"))) {
        misfits.add(path.element(), "a list cannot hold lists or maps");
      }
      return field;
    }

    @Override
    public Map<String, Object> map(Type.MapOf map) {
      return record(
          "REPEATED",
          List.of(
              column("key", "STRING", "REQUIRED"),
              map.value().accept(new Field("value", path.mapValue(), depth + 1))));
    }

    @Override
    public Map<String, Object> struct(Type.Struct struct) {
      return record("NULLABLE", fields(path, struct, depth + 1));
    }

    private Map<String, Object> record(String mode, List<Map<String, Object>> fields) {
      if (depth == DEEPEST) {
        misfits.add(path, "it lies more than 15 records deep");
      }
      Map<String, Object> record = column(name, "RECORD", mode);
      record.put("fields", fields);
      return record;
    }
  }

  private static Map<String, Object> column(String name, String type, String mode) {
    return JsonDocument.object("name", name, "type", type, "mode", mode);
  }
}
