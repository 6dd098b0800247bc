package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests loads into the columns of another engine's table whose types Joist does not have. */
class NarrowColumnsTest {
  private static final String UUID = "f0000000-0000-0000-0000-00000000000a";
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "kg", Types.ListType.ofOptional(6, Types.FloatType.get())),
          Types.NestedField.optional(3, "tag", Types.UUIDType.get()),
          Types.NestedField.optional(4, "raw", Types.BinaryType.get()),
          Types.NestedField.optional(5, "v", Types.IntegerType.get()));

  private Lake lake;

  @BeforeEach
  void makeTable(@TempDir Path directory) {
    lake = new Lake(directory);
    lake.catalog()
        .createTable(
            Lake.NAME,
            SCHEMA,
            PartitionSpec.builderFor(SCHEMA)
                .identity("id")
                .bucket("tag", 64)
                .truncate("raw", 1)
                .build());
  }

  @Test
  void valuesThatFitComeBackAndLieInThePartitionsThatIcebergExpects() throws IOException {
    String row = "{'id':-2147483648,'kg':[0.1,16777216.0],'tag':'" + UUID + "','raw':'/wA='}";
    lake.add("a", row);
    lake.load().orThrow();

    assertEquals(row, lake.cat());
    Expression filter =
        Expressions.and(
            Expressions.equal("id", Integer.MIN_VALUE),
            Expressions.equal("tag", UUID),
            Expressions.equal("raw", ByteBuffer.wrap(new byte[] {-1, 0})));
    assertEquals(
        UUID + " FLOAT[] INTEGER",
        lake.query(
            lake.table().newScan().filter(filter),
            "SELECT concat_ws(' ', tag, typeof(kg), typeof(id)) FROM t"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':2147483648}                             | number-range id @1
          {'id':1.5}                                    | type-mismatch id @1
          {'kg':[16777217]}                             | number-range kg[] @1
          {'kg':[0.123456789]}                          | number-range kg[] @1
          {'kg':[1e39]}                                 | number-range kg[] @1
          {'tag':'F0000000-0000-0000-0000-00000000000A'}| type-mismatch tag @1
          {'tag':'1-1-1-1-1'}                           | type-mismatch tag @1
          {'raw':'/wA'}                                 | type-mismatch raw @1
          {'raw':'text!'}                               | type-mismatch raw @1
          """)
  void aValueThatWouldNotComeBackUnchangedIsAnError(String record, String finding)
      throws IOException {
    lake.add("a", record);
    assertEquals(finding, Samples.findings(lake.load()));
  }

  @Test
  void anIntAndAUuidCanBeTheKeyAndOrderButBinaryCannot() throws IOException {
    Converter.Builder keyed =
        Converter.builder()
            .primaryKey(FieldPath.parse("id"))
            .primaryKey(FieldPath.parse("tag"))
            .orderBy(FieldPath.parse("v"));
    lake.add("0", "{'id':1,'tag':'" + UUID + "','v':0}");
    assertTrue(
        lake.refusal(Converter.builder().primaryKey(FieldPath.parse("raw")))
            .contains("cannot give rows their key"));
    for (int version : List.of(2, 3, 1)) {
      lake.add("" + version, "{'id':1,'tag':'" + UUID + "','v':" + version + "}");
      lake.load(keyed).orThrow();
    }
    assertEquals("3", lake.query("SELECT v FROM t"));
  }
}
