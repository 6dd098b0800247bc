package dev.joist.iceberg;

import static dev.joist.inference.testing.Samples.findings;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableContractTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'v':0.5        | 'v':3                   |                         |
      'v':'a'        | 'v':'2026-03-01'        |                         |
      'v':{'a':1}    | 'v':{'b':[{'c':1}]}     |                         | v.b
      'v':[{'a':1}]  | 'v':[{'b':1}],'w':null  |                         | v[].b
      'v':1          | 'V':1                   | key-name V @1           |
      'v':{'a':1}    | 'v.a':1                 | key-name "v.a" @1       |
      'v':1          | '_file':1,'':1          | key-name "" @1; key-name _file @1 |
      'v':1          | 'w':[]                  | ?untyped-field w[] @1   | w
      'v':1          | 'w':{}                  | ?untyped-field w @1     | w
      'v':1          | 'w':{'a':null}          | ?untyped-field w @1     | w
      'v':1          | 'w':{'a':null,'b':1}    |                         | w
      'v':[[1]]      | 'v':[[2]]               |                         |
      'v':[1]        | 'v':[]                  |                         |
      """)
  void aSecondBatchIsHeldToTheColumnsOfTheFirstUnderAnyProfile(
      String first, String second, String found, String added) throws IOException {
    Converter.Builder lenient = Lake.under(Validator.builder().profile(Profile.LENIENT));
    lake.add("a", "{'id':1," + first + "}");
    lake.load(lenient);
    Schema before = lake.table().schema();
    lake.add("b", "{'id':2," + second + "}");
    Result result = lake.load(lenient);
    assertEquals(Objects.toString(found, ""), findings(result));
    assertEquals(
        "[" + Objects.toString(added, "") + "]", LoadSummary.of(result).columnsAdded().toString());
    assertEquals(added == null, lake.table().schema().sameSchema(before));
    assertEquals(result.ok() ? 2 : 1, lake.files(".parquet").size());
  }

  @Test
  void aFindingSuggestsOnlyFixesThatWorkOnATable() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load(Lake.under(Validator.builder().type(FieldPath.parse("id"), "int64")));
    lake.add("b", "{'id':1.5,'l':[]}");
    String fix = lake.load().findings().get(0).fix();
    assertTrue(
        fix.matches(
            "change the column with .*, keep such values with Validator.Builder.rescue.* Converter.Builder.rejects.*"),
        fix);
    lake.load(Lake.under(Validator.builder().rescue("extra").allow("untyped-field")));
    assertEquals("{'id':1} {'l':[],'extra':'{\\'/id\\':1.5}'}", lake.rows());
  }

  @Test
  void anEmptyListBeforeTheFirstElementStaysAList() throws IOException {
    lake.add("a", Samples.numbered(100_000, "{'id':#,'l':[],'n':null}") + "{'id':0,'l':[1]}");
    lake.load();
    assertEquals("100001", lake.query("SELECT count(l) FROM t"));
  }

  @Test
  void aContractsRulesComeFirstAndTheTablesTypesDecide() throws IOException {
    lake.add("a", "{'id':1,'price':0.5,'old':1}");
    lake.load();
    Validator.Builder contract =
        Validator.builder()
            .contract(
                Contract.parse(
                    "{'properties':{'id':{'type':'number'},'price':{'type':'integer','minimum':1},'new':{'type':'string'}}}"
                        .replace('\'', '"')));
    lake.add("b", "{'id':1.5,'price':0,'old':1}", "{'price':1.5}");
    assertEquals(
        "type-mismatch id @1; constraint price @1; unknown-field old @1; type-mismatch price @2",
        findings(lake.load(Lake.under(contract))));
    lake.add("b", "{'id':2,'price':3}");
    assertEquals(
        "[new]", LoadSummary.of(lake.load(Lake.under(contract))).columnsAdded().toString());
    assertEquals("{'id':1,'price':0.5,'old':1} {'id':2,'price':3.0}", lake.rows());
    assertTrue(
        lake.refusal(Lake.under(Validator.builder().type(FieldPath.parse("**.id"), "string")))
            .contains("do not convert exactly from int64 to string"));
  }

  @Test
  void aDeclaredTypeDoesNotMoveANewColumnToTheFront() throws IOException {
    Converter.Builder declaring =
        Lake.under(Validator.builder().type(FieldPath.parse("b"), "double"));
    lake.add("a", "{'id':1,'a':1,'b':1}");
    lake.load(declaring);
    lake.add("b", "{'id':2,'c':1,'d':1}");
    lake.load(Lake.under(Validator.builder().type(FieldPath.parse("d"), "double")));
    assertEquals(
        List.of("id", "a", "b", "c", "d"),
        lake.table().schema().columns().stream().map(Types.NestedField::name).toList());
  }

  @Test
  void aFirstBatchThatFailsMakesNoTableAndADryRunNoWarehouse() throws IOException {
    lake.add("a", "{'id':1}", "{'id':1}");
    Result dry =
        lake.loader()
            .dryRun(true)
            .converter(Converter.builder().primaryKey(FieldPath.parse("id")).build())
            .build()
            .load(lake.landing());
    assertEquals(new Result.Rows(1, 1, 0), dry.rows().orElseThrow());
    assertFalse(Files.exists(lake.directory().resolve("lake")));
    lake.add("b", "{'id':'x'}");
    assertFalse(lake.load().ok());
    assertFalse(lake.catalog().tableExists(Lake.NAME));
    assertEquals(List.of(), lake.files(".parquet"));
  }

  @Test
  void anOptionThatContradictsTheTableIsRefused() throws IOException {
    lake.add("a", "{'id':1,'v':1,'at':'2026-03-01'}");
    lake.load(Lake.keyed().partitionBy("day(at)"));
    lake.table().updateSchema().renameColumn("id", "key").commit();
    assertEquals(
        "Converter.Builder.primaryKey(FieldPath.parse(\"id\")) contradicts the table, which has Converter.Builder.primaryKey(FieldPath.parse(\"key\")); IcebergTable.rebuild changes that",
        lake.refusal(Lake.keyed()));
    assertTrue(
        lake.refusal(Converter.builder().orderBy(FieldPath.parse("at")))
            .contains("which has Converter.Builder.orderBy(FieldPath.parse(\"v\"))"));
    assertTrue(
        lake.refusal(Converter.builder().partitionBy("month(at)"))
            .contains("which has Converter.Builder.partitionBy(\"day(at)\")"));
    lake.add("b", "{'key':1,'v':2,'at_day':1}");
    assertTrue(lake.refusal(Converter.builder()).contains("partition fields"));
  }

  @Test
  void requiredColumnsAreWrittenAsSuchAndNothingAllowsANull() throws IOException {
    lake.catalog()
        .createTable(
            Lake.NAME,
            new Schema(
                required(1, "id", Types.LongType.get()),
                required(2, "o", Types.StructType.of(required(3, "a", Types.StringType.get()))),
                optional(4, "l", Types.ListType.ofRequired(5, Types.LongType.get()))),
            PartitionSpec.unpartitioned(),
            Map.of(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, "2000000"));
    lake.add("a", "{'o':{'a':null},'l':[null]}", "{'id':'x','o':{'a':'a'}}");
    assertEquals(
        "missing-field id @1; unexpected-null o.a @1; unexpected-null l[] @1; type-mismatch id @2; ?null-element l[] @1",
        findings(lake.load(Lake.under(Validator.builder().profile(Profile.LENIENT).rescue("x")))));
    lake.add(
        "a",
        Samples.numbered(90_000, "{'id':#,'o':{'a':'a'},'l':[1,2]}")
            + "{'id':0,'o':{'a':'b','late':1}}");
    assertEquals("", findings(lake.load()));
    assertEquals(
        "90001 1 180000",
        lake.query("SELECT concat_ws(' ', count(o.a), count(o.late), sum(len(l))) FROM t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed[4]", "time"})
  void aColumnThatJoistCannotWriteIsRefused(String type) throws IOException {
    lake.catalog()
        .createTable(Lake.NAME, new Schema(optional(1, "v", Types.fromPrimitiveString(type))));
    lake.add("a", "{'id':1}");
    assertTrue(
        lake.refusal(Converter.builder()).startsWith("the table's column v is of type " + type));
  }

  @Test
  void nanosecondsNeedVersionThree() throws IOException {
    lake.add("a", "{'id':1,'at':'2026-03-01T10:00:00.123456789Z'}");
    Converter.Builder nanos =
        Lake.under(Validator.builder().type(FieldPath.parse("at"), "timestamp-nanos"));
    assertTrue(lake.refusal(nanos).contains("format version 3"));
    lake.catalog()
        .createTable(
            Lake.NAME,
            new Schema(optional(1, "id", Types.LongType.get())),
            PartitionSpec.unpartitioned(),
            Map.of("format-version", "3"));
    lake.load(nanos);
    assertEquals(Types.TimestampNanoType.withZone(), lake.table().schema().findType("at"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filesRollAtTheTargetSizeAndAllGetTheFinalSchema(boolean keyed) throws IOException {
    lake.catalog()
        .createTable(
            Lake.NAME,
            new Schema(optional(1, "id", Types.LongType.get())),
            PartitionSpec.unpartitioned(),
            Map.of(
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                "1500000",
                TableProperties.PARQUET_COMPRESSION,
                "snappy"));
    lake.add("a", Samples.numbered(600_000, "{'id':#,'n':#}") + "{'id':0,'n':0.5,'late':true}");
    Result result =
        lake.load(
            keyed ? Converter.builder().primaryKey(FieldPath.parse("id")) : Converter.builder());
    assertTrue(result.outputs().size() > 1, result.outputs().toString());
    assertEquals(
        "600001 600000 1",
        lake.query(
            "SELECT concat_ws(' ', count(DISTINCT id), count(*) FILTER (n = id), count(late)) FROM t"));
  }

  @Test
  void boundsAndPartitionsAreTrueForAnotherEnginesTransforms() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "id", Types.LongType.get()),
            optional(2, "s", Types.StringType.get()),
            optional(3, "d", Types.DecimalType.of(6, 2)),
            optional(4, "secret", Types.StringType.get()),
            optional(5, "day", Types.DateType.get()));
    Table table =
        lake.catalog()
            .createTable(
                Lake.NAME,
                schema,
                PartitionSpec.builderFor(schema)
                    .bucket("id", 4)
                    .truncate("s", 1)
                    .year("day")
                    .build(),
                Map.of(TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + "secret", "counts"));
    lake.add(
        "a",
        "{'id':1,'s':'" + "é".repeat(5_000) + "','d':-1.5,'secret':'x','day':'1969-12-31'}",
        "{'id':2,'s':'','d':2}",
        "{'id':3,'s':'" + "z".repeat(20) + "'}");
    lake.load();
    table.refresh();
    Map<Expression, Integer> files =
        Map.of(
            Expressions.equal("id", 2),
            1,
            Expressions.equal("s", ""),
            1,
            Expressions.startsWith("s", "éé"),
            1,
            Expressions.equal("s", "z".repeat(20)),
            1,
            Expressions.lessThan("d", new BigDecimal("0.00")),
            1,
            Expressions.isNull("day"),
            2,
            Expressions.equal("day", "1969-12-31"),
            1,
            Expressions.equal("secret", "other"),
            1);
    files.forEach(
        (filter, count) ->
            assertEquals(
                count,
                StreamSupport.stream(
                        table.newScan().filter(filter).planFiles().spliterator(), false)
                    .mapToInt(task -> 1)
                    .sum(),
                filter.toString()));
  }
}
