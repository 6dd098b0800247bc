package dev.joist.converter;

import dev.joist.converter.column.Node;
import dev.joist.converter.internal.schema.BigQuerySchema;
import dev.joist.converter.internal.schema.DruidSchema;
import dev.joist.converter.internal.schema.FieldTable;
import dev.joist.converter.internal.schema.SqlSchema;
import dev.joist.converter.parquet.ParquetSchema;
import dev.joist.core.json.JsonDocument;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.validator.schema.InferredContract;
import java.util.Locale;
import java.util.function.BiFunction;

/** The forms in which a schema can be printed. */
public enum SchemaFormat {
  /**
   * JSON Schema, draft 2020-12. The schema accepts the input from which it was inferred, so it can
   * be used to validate later input.
   */
  JSON_SCHEMA(
      (result, schema) ->
          JsonDocument.print(new InferredContract(result.fields()).document(schema))),
  /**
   * A text table for people to read: each field's type, and how often the field is present and
   * null.
   */
  TABLE((result, schema) -> FieldTable.render(result)),
  /** The message type of the Parquet file. */
  PARQUET((result, schema) -> ParquetSchema.print(Node.of(schema))),
  /** DuckDB's {@code CREATE TABLE} statement, for a table called {@code records}. */
  DUCKDB((result, schema) -> SqlSchema.duckDb(schema)),
  /** Spark's DDL string. */
  SPARK((result, schema) -> SqlSchema.spark(schema)),
  /** BigQuery's JSON schema file. */
  BIGQUERY(BigQuerySchema::render),
  /** The {@code EXTEND} column list of Druid's SQL-based ingestion. */
  DRUID((result, schema) -> DruidSchema.render(schema));

  @SuppressWarnings("ImmutableEnumChecker") // The renderers have no state.
  private final BiFunction<Result, Type.Struct, String> renderer;

  SchemaFormat(BiFunction<Result, Type.Struct, String> renderer) {
    this.renderer = renderer;
  }

  /**
   * Returns the schema of an input that passed its checks, as text in this format.
   *
   * @throws JoistException unless {@link #canShow} is true, or if the target system cannot hold
   *     some fields. The message names those fields.
   */
  public String render(Result result) {
    if (this == TABLE && !result.fields().isEmpty()) {
      return FieldTable.render(result);
    }
    Type.Struct schema =
        result.schema().orElseThrow(() -> new JoistException("input with errors has no schema"));
    return renderer.apply(result, schema);
  }

  /**
   * Returns whether {@link #render} has something to show of a result. Only {@link #TABLE} shows an
   * input that has errors, and marks the fields at fault.
   */
  public boolean canShow(Result result) {
    return result.ok() || (this == TABLE && !result.fields().isEmpty());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
