package dev.joist.converter.internal.schema;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Prints a schema in the SQL of DuckDB or Spark. The visitor methods return the SQL type of the
 * field at {@code path}.
 */
public record SqlSchema(Dialect dialect, FieldPath path, Misfits misfits)
    implements Type.Visitor<String> {
  /**
   * How a system spells types. {@code list}, {@code map} and {@code struct} are format strings, in
   * which {@code %s} stands for the contents.
   *
   * @param member what stands between the name and the type of a struct's field
   */
  public record Dialect(
      String quote,
      String member,
      String localTimestamp,
      String timestamp,
      @Nullable String localNanos,
      @Nullable String nanos,
      String string,
      String json,
      String list,
      String map,
      String struct) {}

  private static final Dialect DUCKDB =
      new Dialect(
          "\"",
          " ",
          "TIMESTAMP",
          "TIMESTAMPTZ",
          "TIMESTAMP_NS",
          "TIMESTAMPTZ_NS",
          "VARCHAR",
          "JSON",
          "%s[]",
          "MAP(VARCHAR, %s)",
          "STRUCT(%s)");
  private static final Dialect SPARK =
      new Dialect(
          "`",
          ": ",
          "TIMESTAMP_NTZ",
          "TIMESTAMP",
          null,
          null,
          "STRING",
          "STRING",
          "ARRAY<%s>",
          "MAP<STRING, %s>",
          "STRUCT<%s>");

  /** Returns the statement that creates a DuckDB table for the Parquet file. */
  public static String duckDb(Type.Struct record) {
    SqlSchema schema = new SqlSchema(DUCKDB, FieldPath.ROOT, new Misfits("DuckDB"));
    return schema.misfits.orElse(
        "CREATE TABLE records (\n  " + schema.fields(record, " ", ",\n  ") + "\n);\n");
  }

  /** Returns the DDL string that Spark's readers take as a schema. */
  public static String spark(Type.Struct record) {
    SqlSchema schema = new SqlSchema(SPARK, FieldPath.ROOT, new Misfits("Spark"));
    return schema.misfits.orElse(schema.fields(record, " ", ",\n") + "\n");
  }

  @Override
  public String scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN, DOUBLE, DATE -> scalar.name();
      case INT64 -> "BIGINT";
      case LOCAL_TIMESTAMP -> dialect.localTimestamp;
      case TIMESTAMP -> dialect.timestamp;
      case LOCAL_TIMESTAMP_NANOS ->
          requireNonNullElseGet(dialect.localNanos, () -> misfits.nanos(path));
      case TIMESTAMP_NANOS -> requireNonNullElseGet(dialect.nanos, () -> misfits.nanos(path));
      case STRING -> dialect.string;
      case JSON -> dialect.json;
    };
  }

  @Override
  public String decimal(Type.Decimal decimal) {
    return decimal.toString().toUpperCase(Locale.ROOT);
  }

  @Override
  public String list(Type.ListOf list) {
    return dialect.list.formatted(type(path.element(), list.element()));
  }

  @Override
  public String map(Type.MapOf map) {
    return dialect.map.formatted(type(path.mapValue(), map.value()));
  }

  @Override
  public String struct(Type.Struct struct) {
    return dialect.struct.formatted(fields(struct, dialect.member, ", "));
  }

  private String fields(Type.Struct struct, String beforeType, String separator) {
    misfits.checkNames(path, struct);
    StringJoiner fields = new StringJoiner(separator);
    for (Type.Field field : struct.fields()) {
      String type = type(path.key(field.name()), field.type());
      fields.add(Misfits.quote(field.name(), dialect.quote) + beforeType + type);
    }
    return fields.toString();
  }

  private String type(FieldPath below, Type type) {
    return type.accept(new SqlSchema(dialect, below, misfits));
  }
}
