package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.byDuckDb;
import static dev.joist.converter.ForeignFiles.lines;
import static dev.joist.converter.ForeignFiles.open;
import static dev.joist.converter.ForeignFiles.print;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.converter.column.FieldSpec;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the reading of a file under another schema than its own, as a table may ask for. */
class ProjectionTest {
  private static final Map<String, LeafType> TYPES =
      Stream.of(
              LeafType.INT64,
              LeafType.STRING,
              LeafType.of(Logical.INTEGER, Physical.INT32),
              LeafType.of(Logical.FLOATING_POINT, Physical.FLOAT),
              LeafType.of(Logical.FLOATING_POINT, Physical.DOUBLE),
              LeafType.narrowDecimal(4, 2),
              LeafType.narrowDecimal(12, 2),
              LeafType.narrowDecimal(20, 2),
              LeafType.narrowDecimal(38, 2),
              LeafType.time(Logical.LOCAL_TIMESTAMP, LeafType.MICROS),
              LeafType.time(Logical.LOCAL_TIMESTAMP, LeafType.NANOS),
              LeafType.time(Logical.TIME_OF_DAY, LeafType.MICROS))
          .collect(java.util.stream.Collectors.toMap(LeafType::toString, type -> type));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          (-2147483648)::INT | int64 | -2147483648
          4294967295::UINTEGER | int64 | 4294967295
          (-7)::BIGINT | int32 | -7
          0.1::FLOAT | double | 0.10000000149011612
          (-1.25)::DECIMAL(4,2) | decimal(12,2) | -1.25
          (-1.25)::DECIMAL(4,2) | decimal(20,2) | -1.25
          (-1.25)::DECIMAL(18,2) | decimal(38,2) | -1.25
          99.99::DECIMAL(9,2) | decimal(4,2) | 99.99
          TIMESTAMP_MS '1969-12-31 23:59:59.999' | local-timestamp | '1969-12-31T23:59:59.999'
          TIMESTAMP_NS '2026-07-01 12:00:00.000001' | local-timestamp | '2026-07-01T12:00:00.000001'
          TIMESTAMP '2026-07-01 12:00:00.000001' | local-timestamp-nanos | '2026-07-01T12:00:00.000001'
          DATE '1969-07-20' | local-timestamp | '1969-07-20T00:00:00'
          '01:02:03.000004'::TIME_NS | time | '01:02:03.000004'
          'abc'::BLOB | string | 'abc'
          """)
  void aValueIsPromotedToATypeThatHoldsItExactly(String sql, String type, String json)
      throws IOException {
    assertEquals(lines("{'v':" + json + "}"), readAs(sql, type));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2147483648::BIGINT | int32
          100::DECIMAL(18,2) | decimal(4,2)
          100::DECIMAL(9,2) | decimal(4,2)
          TIMESTAMP_NS '2026-07-01 12:00:00.000000001' | local-timestamp
          TIMESTAMP '2300-01-01 00:00:00' | local-timestamp-nanos
          '01:02:03.000000004'::TIME_NS | time
          """)
  void aValueThatTheWantedTypeCannotHoldExactlyIsRefused(String sql, String type) {
    assertEquals(
        "cannot read test.parquet: its column v has a value that " + type + " cannot hold exactly",
        assertThrows(JoistException.class, () -> readAs(sql, type)).getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1::DOUBLE | double | float
          1::UBIGINT | uint64 | int64
          1::DECIMAL(4,1) | decimal(4,1) | decimal(12,2)
          1 | int32 | string
          [1] | a list | int64
          """)
  void aTypeThatHasNoPromotionIsRefused(String sql, String stored, String type) {
    assertEquals(
        "cannot read test.parquet: its column v is " + stored + ", which cannot be read as " + type,
        assertThrows(JoistException.class, () -> readAs(sql, type)).getMessage());
  }

  @Test
  void aStructWithNoneOfTheWantedFieldsKeepsItsNulls() throws IOException {
    byte[] file =
        byDuckDb(
            "FROM (VALUES ({'old': [1, 2]}, [{'old': 1}, NULL]), (NULL, []), ({'old': NULL}, NULL)) t(s, l)");
    FieldSpec struct = FieldSpec.struct("s", List.of(FieldSpec.leaf("new", LeafType.INT64)));

    assertEquals(
        lines("{'s':{},'l':[{},null]}", "{'l':[]}", "{'s':{}}"),
        read(file, struct, FieldSpec.list("l", struct)));
  }

  @Test
  void aFieldWithAnIdIsFoundByItsIdAndNotByItsName() throws IOException {
    byte[] file = byDuckDb("SELECT 10 AS a, 20 AS b", "FIELD_IDS {a: 1, b: 2}");

    assertEquals(
        lines("{'a':20}"),
        read(
            file,
            FieldSpec.leaf("a", LeafType.INT64).withId(2),
            FieldSpec.leaf("b", LeafType.INT64).withId(3)));
  }

  @Test
  void aNullInARequiredFieldIsRefused() {
    byte[] file = byDuckDb("FROM (VALUES (1), (NULL)) t(v)");

    assertEquals(
        "cannot read test.parquet: it has no value for the required field v",
        assertThrows(
                JoistException.class,
                () -> read(file, FieldSpec.leaf("v", LeafType.INT64).required()))
            .getMessage());
  }

  private static String readAs(String sql, String type) throws IOException {
    return read(byDuckDb("SELECT " + sql + " AS v"), FieldSpec.leaf("v", TYPES.get(type)));
  }

  private static String read(byte[] file, FieldSpec... fields) throws IOException {
    return print(open(file).read(Projection.of(Node.of(List.of(fields))), RowFilter.all()));
  }
}
