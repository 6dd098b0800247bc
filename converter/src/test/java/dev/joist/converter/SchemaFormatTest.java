package dev.joist.converter;

import static dev.joist.inference.testing.Samples.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaFormatTest {
  private static final Result RESULT =
      Validator.strict()
          .validate(
              json(
                  """
                  {"id": 1, "at": "2026-03-01 10:00:00Z", "os name": null, "tags": ["a"]}
                  {"id": 18446744073709551615, "os name": "2026-03-01", "tags": []}
                  """));

  @Test
  void jsonSchemaSaysWhatIsRequiredNullableAndExact() {
    assertEquals(
        """
        {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{\
        "id":{"type":"integer","x-joist-type":"decimal(38,0)"},\
        "at":{"type":"string","x-joist-type":"timestamp"},\
        "os name":{"type":["string","null"],"format":"date"},\
        "tags":{"type":"array","items":{"type":"string"}}},\
        "required":["id","os name","tags"],"additionalProperties":false}\
        """,
        SchemaFormat.JSON_SCHEMA.render(RESULT).replaceAll("\n *|(?<=[:,]) ", ""));
  }

  @Test
  void theTableFormatShowsPresenceAndNullShare() {
    assertEquals(
        """
        field      type           present    null
        id         decimal(38,0)     100%      0%
        at         timestamp          50%      0%
        "os name"  date              100%     50%
        tags       list              100%      0%
        tags[]     string            100%      0%
        """,
        SchemaFormat.TABLE.render(RESULT));
  }

  @Test
  void theParquetFormatPrintsTheMessageType() {
    assertEquals(
        """
        message schema {
          optional fixed_len_byte_array(16) id (DECIMAL(38,0));
          optional int64 at (TIMESTAMP(MICROS,true));
          optional int32 "os name" (DATE);
          optional group tags (LIST) {
            repeated group list {
              optional binary element (STRING);
            }
          }
        }
        """,
        SchemaFormat.PARQUET.render(RESULT));
  }

  @Test
  void sparkAndDruidQuoteEveryName() {
    Result result =
        Validator.strict()
            .validate(json("{\"a`\\\"b\": [\"x\"], \"o\": {\"at\": \"2026-03-01T10:00:00\"}}"));
    assertEquals(
        "`a``\"b` ARRAY<STRING>,\n`o` STRUCT<`at`: TIMESTAMP_NTZ>\n",
        SchemaFormat.SPARK.render(result));
    assertEquals(
        "EXTEND (\n  \"a`\"\"b\" VARCHAR ARRAY,\n  \"o\" TYPE('COMPLEX<json>')\n)\n",
        SchemaFormat.DRUID.render(result));
  }

  @Test
  void bigQueryPrintsListsAsRepeatedFields() {
    assertEquals(
        """
        [{"name":"id","type":"BIGNUMERIC","mode":"NULLABLE"},{"name":"at","type":"TIMESTAMP","mode":"NULLABLE"},\
        {"name":"os name","type":"DATE","mode":"NULLABLE"},{"name":"tags","type":"STRING","mode":"REPEATED"}]\
        """,
        SchemaFormat.BIGQUERY.render(RESULT).replaceAll("\n *|(?<=[:,]) ", ""));
  }

  @Test
  void aDestinationNamesEveryFieldThatItCannotHold() {
    Result result =
        Validator.builder()
            .profile(Profile.LENIENT)
            .build()
            .validate(json("{\"g\":[[1]],\"a.b\":1,\"G\":1}"));
    assertEquals(
        "BigQuery cannot hold G (its name differs from another only by case), g[] (a list cannot hold lists or maps), \"a.b\" (a column cannot have that name)",
        assertThrows(JoistException.class, () -> SchemaFormat.BIGQUERY.render(result))
            .getMessage());
  }

  @Test
  void reservedNamesAreRefused() {
    Result result =
        Validator.strict()
            .validate(json("{\"_change_type\":\"a\",\"__time\":\"2026-03-01T10:00:00Z\"}"));
    assertTrue(
        assertThrows(JoistException.class, () -> SchemaFormat.BIGQUERY.render(result))
            .getMessage()
            .contains("_change_type"));
    assertTrue(
        assertThrows(JoistException.class, () -> SchemaFormat.DRUID.render(result))
            .getMessage()
            .contains("__time"));
    assertTrue(
        SchemaFormat.DRUID
            .render(Validator.strict().validate(json("{\"__time\":1}")))
            .contains("BIGINT"));
  }

  @Test
  void duckDbRunsItsStatementAndLoadsTheFile(@TempDir Path directory) throws SQLException {
    String record =
        """
        {"x\\" INT); DROP TABLE t; --": true, "n": 1, "f": 0.5, "big": 18446744073709551615, "d": "2026-03-01",
         "local": "2026-03-01 10:00:00", "utc": "2026-03-01T10:00:00Z", "j": [1, "a"], "m": {"k": [{"a b": "s"}]}}
        """;
    Path file = directory.resolve("out.parquet");
    Validator validator =
        Validator.builder().profile(Profile.LENIENT).type(FieldPath.parse("m"), "map").build();
    Result result = Converter.builder().validator(validator).build().convert(json(record), file);

    DuckDb.execute(SchemaFormat.DUCKDB.render(result));
    DuckDb.execute("INSERT INTO records BY NAME FROM '" + file + "'");

    assertEquals(DuckDb.text("DESCRIBE FROM FILE", file), DuckDb.text("DESCRIBE records", file));
    assertEquals("1", DuckDb.text("SELECT count(*) FROM (FROM records INTERSECT FROM FILE)", file));
  }
}
