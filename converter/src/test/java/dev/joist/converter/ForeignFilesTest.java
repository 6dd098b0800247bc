package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.byDuckDb;
import static dev.joist.converter.ForeignFiles.byJava;
import static dev.joist.converter.ForeignFiles.cat;
import static dev.joist.converter.ForeignFiles.lines;
import static dev.joist.converter.ForeignFiles.open;
import static dev.joist.converter.ForeignFiles.print;
import static dev.joist.converter.HandMadeFile.hex;
import static dev.joist.converter.HandMadeFile.leaf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the reader on the types, encodings and layouts of other writers. */
class ForeignFilesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          (-128)::TINYINT | -128
          255::UTINYINT | 255
          4294967295::UINTEGER | 4294967295
          18446744073709551615::UBIGINT | 18446744073709551615
          (-9223372036854775808)::BIGINT | -9223372036854775808
          0.1::FLOAT | 0.1
          1e10::FLOAT | 10000000000.0
          '3.4028235e38'::FLOAT | 3.4028235E38
          1::DOUBLE | 1.0
          '-0.0'::DOUBLE | -0.0
          '-12.0305'::DOUBLE | -12.0305
          '0.000001'::DOUBLE | 0.000001
          '0.0000012345'::DOUBLE | 0.0000012345
          '1e-7'::DOUBLE | 1.0E-7
          '0.30000000000000004'::DOUBLE | 0.30000000000000004
          '12345678901.5'::DOUBLE | 12345678901.5
          '1152921504606846976'::DOUBLE | 1152921504606846976
          '1e21'::DOUBLE | 1.0E21
          '5e-324'::DOUBLE | 5.0E-324
          ['nan'::DOUBLE, 'inf', '-inf'] | [NaN,Infinity,-Infinity]
          (-0.05)::DECIMAL(4,2) | -0.05
          1.5::DECIMAL(18,9) | 1.500000000
          '-9999999999999999999999999999.9999999999'::DECIMAL(38,10) | -9999999999999999999999999999.9999999999
          'ffeeddcc-bbaa-4988-8766-554433221100'::UUID | "ffeeddcc-bbaa-4988-8766-554433221100"
          unhex('00FBFF10') | "APv/EA=="
          'b'::ENUM('a', 'b') | "b"
          concat('é"\\', chr(10), chr(1), '🙂') | "é\\"\\\\\\n\\u0001🙂"
          DATE '0001-01-01' | "0001-01-01"
          TIME '01:02:03.00045' | "01:02:03.000450"
          TIME '24:00:00' | "24:00:00"
          TIMESTAMP '2026-07-01 12:00:00' | "2026-07-01T12:00:00"
          TIMESTAMP_MS '1969-12-31 23:59:59.9' | "1969-12-31T23:59:59.900"
          TIMESTAMP_NS '1969-12-31 23:59:59.999999999' | "1969-12-31T23:59:59.999999999"
          TIMESTAMPTZ '2026-07-01 14:00:00.000001+02' | "2026-07-01T12:00:00.000001Z"
          INTERVAL '14 months 2 days 30.5 seconds' | "P14M2DT30.5S"
          MAP {1: 'a', -2: NULL} | {"1":"a","-2":null}
          MAP {DATE '2026-07-01': [1]} | {"2026-07-01":[1]}
          MAP {{'k': 'x'}: true} | {"{\\"k\\":\\"x\\"}":true}
          [[1, NULL], [], NULL] | [[1,null],[],null]
          [{'a': NULL::INT}, NULL, {'a': 1}] | [{},null,{"a":1}]
          """)
  void aValueOfDuckDbHasItsExactSpelling(String sql, String json) throws IOException {
    assertEquals("{\"v\":" + json + "}\n", cat(byDuckDb("SELECT " + sql + " AS v")));
  }

  /** In the table, ~ is a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {~"a": [1,~2.50]~}~ | {"a": [1,2.50]}
          "é" | "é"
          null | null
          {"a":1}~{"a":2} | "{\\"a\\":1}\\n{\\"a\\":2}"
          1} | "1}"
          [1, | "[1,"
          "a~b" | "\\"a\\nb\\""
          plain | "plain"
          `` | ""
          """)
  void aJsonColumnIsPrintedOnOneLineAndAsAStringIfItIsNoJson(String stored, String json)
      throws IOException {
    byte[] file =
        HandMadeFile.ofValue(ConvertedType.JSON, stored.replace('~', '\n').getBytes(UTF_8));

    assertEquals("{\"v\":" + json + "}\n", cat(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PARQUET_1_0 | false | false | PLAIN
          PARQUET_1_0 | true | false | PLAIN_DICTIONARY
          PARQUET_1_0 | false | true | BYTE_STREAM_SPLIT
          PARQUET_2_0 | true | false | RLE_DICTIONARY
          PARQUET_2_0 | false | false | RLE DELTA_BINARY_PACKED DELTA_BYTE_ARRAY
          """)
  void eachEncodingOfParquetJavaIsReadAcrossPages(
      WriterVersion version, boolean hasDictionary, boolean isSplit, String encodings)
      throws IOException {
    int rows = 3_000;
    byte[] file =
        byJava(
            "required boolean b; optional int32 i; required int64 l; required float f; required double d; repeated binary s (STRING); required fixed_len_byte_array(1) x (DECIMAL(2,0));",
            rows,
            (row, i) -> {
              row.append("b", i % 3 == 0)
                  .append("l", i % 9 * 0x3333333333333333L)
                  .append("f", i % 7 / 2f)
                  .append("d", i % 5 / 4.0)
                  .append("x", Binary.fromConstantByteArray(new byte[] {(byte) (i % 10)}));
              if (i % 4 > 0) {
                row.append("i", i % 11 * 0x33333333).append("s", "prefix" + i % 13).append("s", "");
              }
            },
            options ->
                options
                    .withWriterVersion(version)
                    .withDictionaryEncoding(hasDictionary)
                    .withByteStreamSplitEncoding(isSplit)
                    .withPageRowCountLimit(700));

    String[] expected = new String[rows];
    Arrays.setAll(
        expected,
        i ->
            "{'b':%s,%s'l':%s,'f':%s,'d':%s,'s':[%s],'x':%s}"
                .formatted(
                    i % 3 == 0,
                    i % 4 > 0 ? "'i':" + i % 11 * 0x33333333 + "," : "",
                    i % 9 * 0x3333333333333333L,
                    i % 7 / 2f,
                    i % 5 / 4.0,
                    i % 4 > 0 ? "'prefix" + i % 13 + "',''" : "",
                    i % 10));
    assertEquals(lines(expected), cat(file));
    assertUses(encodings, file);
    assertTrue(ParquetJava.mostPages(saved(file)) > 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4"})
  void eachCodecAndNewerEncodingOfDuckDbIsRead(String codec) throws IOException {
    byte[] file =
        byDuckDb(
            "SELECT i, 'text ' || i AS s, i / 2 AS d FROM range(5000) t(i)",
            "COMPRESSION " + codec,
            "PARQUET_VERSION V2",
            "ROW_GROUP_SIZE 2048");

    String[] expected = new String[5_000];
    Arrays.setAll(expected, i -> "{'i':%s,'s':'text %s','d':%s}".formatted(i, i, i / 2.0));
    assertEquals(lines(expected), cat(file));
    assertUses("DELTA_BINARY_PACKED DELTA_LENGTH_BYTE_ARRAY BYTE_STREAM_SPLIT", file);
  }

  /**
   * The pages are a bare block, two blocks in Hadoop's framing, and one such block in two parts.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "80 01000000 02000000",
        "00000004 00000005 40 01000000 00000004 00000005 40 02000000",
        "00000008 00000005 40 01000000 00000005 40 02000000"
      })
  void theOldLz4CodecIsReadInEachFraming(String page) throws IOException {
    byte[] file =
        new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.REQUIRED))
            .compressedWith(CompressionCodec.LZ4)
            .page(2, Encoding.PLAIN, hex(page), header -> header.setUncompressed_page_size(8))
            .finish(2);

    assertEquals(lines("{'v':1}", "{'v':2}"), cat(file));
  }

  @Test
  void levelsInTheOldBitPackedEncodingAreRead() throws IOException {
    byte[] file =
        new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.OPTIONAL))
            .page(
                3,
                Encoding.PLAIN,
                hex("A0 01000000 02000000"),
                header ->
                    header.getData_page_header().setDefinition_level_encoding(Encoding.BIT_PACKED))
            .finish(3);

    assertEquals(lines("{'v':1}", "{}", "{'v':2}"), cat(file));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1_000})
  void aRowMaySpanSeveralPages(int batchBytes) throws IOException {
    // Each page has its repetition levels, its definition levels and its values.
    ParquetReader file =
        open(
            new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.REPEATED))
                .page(2, Encoding.PLAIN, hex("02000000 0302 02000000 0401 01000000 02000000"))
                .page(1, Encoding.PLAIN, hex("02000000 0201 02000000 0201 03000000"))
                .page(0, Encoding.PLAIN, hex("00000000 00000000"))
                .page(3, Encoding.PLAIN, hex("02000000 0301 02000000 0305 04000000 05000000"))
                .finish(3));

    assertEquals(
        lines("{'v':[1,2,3,4]}", "{'v':[]}", "{'v':[5]}"),
        print(
            file.read(
                Projection.whole(file, Map.of()), RowFilter.all().inBatchesOfAtMost(batchBytes))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          repeated int32 v; | [1,1]
          repeated group v { required int32 x; } | [{'x':1},{'x':1}]
          optional group v (LIST) { repeated int32 element; } | [1,1]
          optional group v (LIST) { repeated group bag { optional int32 x; } } | [1,1]
          optional group v (LIST) { repeated group array { required int32 x; } } | [{'x':1},{'x':1}]
          optional group v (LIST) { repeated group v_tuple { required int32 x; } } | [{'x':1},{'x':1}]
          required group v (LIST) { repeated group e { required int32 x; optional int32 y; } } | [{'x':1,'y':1},{'x':1,'y':1}]
          optional group v (LIST) { repeated group array (LIST) { repeated int32 array; } } | [[1,1],[1,1]]
          optional group v (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 k; required int32 w; } } | {'1':1,'1':1}
          optional group v (MAP_KEY_VALUE) { repeated group map { optional int32 k; optional int32 w; } } | {'1':1,'1':1}
          optional group v (MAP) { repeated group key_value { required int32 key; } } | [1,1]
          """)
  void anOldLayoutOfAListOrMapIsRead(String field, String json) throws IOException {
    assertEquals(lines("{'v':" + json + "}"), cat(byJava(field, 1, (row, i) -> fillWithOnes(row))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0001-01-01T00:00:00Z",
        "1500-03-01T01:02:03.000000004Z",
        "9999-12-31T23:59:59.999999Z"
      })
  void anInt96OutsideTheRangeOfNanosecondsIsExact(String text) throws IOException {
    OffsetDateTime time = OffsetDateTime.parse(text);
    NanoTime stored =
        new NanoTime(
            (int) time.getLong(java.time.temporal.JulianFields.JULIAN_DAY),
            time.toLocalTime().toNanoOfDay());

    assertEquals(
        lines("{'v':'" + text + "'}"),
        cat(byJava("required int96 v;", 1, (row, i) -> row.add("v", stored))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          fixed_len_byte_array(2) v (FLOAT16) | 00C1 | -2.5
          fixed_len_byte_array(2) v (FLOAT16) | 0100 | 5.9604645E-8
          fixed_len_byte_array(3) v (DECIMAL(6,2)) | FFFF85 | -1.23
          binary v (DECIMAL(50,1)) | 0100000000000000000000000000000000 | 34028236692093846346337460743176821145.6
          fixed_len_byte_array(3) v | 000102 | 'AAEC'
          """)
  void aByteStringIsPrintedAsWhatItStandsFor(String field, String bytes, String json)
      throws IOException {
    byte[] file =
        byJava(
            "required " + field + ";",
            1,
            (row, i) -> row.add("v", Binary.fromConstantByteArray(hex(bytes))));

    assertEquals(lines("{'v':" + json + "}"), cat(file));
  }

  @Test
  void aNullArrayOfFixedSizeFromDuckDbIsOneNull() throws IOException {
    byte[] file =
        byDuckDb(
            "SELECT a::INT[2] AS a, [a, a]::INT[2][] AS l, n::INT[2][2] AS n FROM (VALUES (NULL, [NULL, [1, 2]]), ([3, NULL], NULL), (NULL, [[4, 5], NULL])) t(a, n)");

    assertEquals(
        lines(
            "{'l':[null,null],'n':[null,[1,2]]}",
            "{'a':[3,null],'l':[[3,null],[3,null]]}",
            "{'l':[null,null],'n':[[4,5],null]}"),
        cat(file));
  }

  @Test
  void aFileWithoutRowsPrintsNothing() throws IOException {
    assertEquals("", cat(byDuckDb("SELECT 1 AS v WHERE false")));
    assertEquals(
        "", cat(new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.REQUIRED)).finish(0)));
  }

  @Test
  void oddNamesAreEscapedAndNullFieldsLeftOut() throws IOException {
    assertEquals(
        "{\"a.b\":1,\"q\\\"\\n\":2}\n",
        cat(byDuckDb("SELECT 1 AS \"a.b\", NULL AS n, 2 AS \"q\"\"\n\"")));
  }

  /** Gives each repeated field two values, and any other field one. */
  private static void fillWithOnes(Group group) {
    for (org.apache.parquet.schema.Type field : group.getType().getFields()) {
      int count = field.isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED) ? 2 : 1;
      for (int i = 0; i < count; i++) {
        if (field.isPrimitive()) {
          group.add(field.getName(), 1);
        } else {
          fillWithOnes(group.addGroup(field.getName()));
        }
      }
    }
  }

  private void assertUses(String encodings, byte[] file) throws IOException {
    try (ParquetFileReader reader = ParquetJava.open(saved(file))) {
      List<String> used =
          reader.getRowGroups().get(0).getColumns().stream()
              .flatMap(chunk -> chunk.getEncodings().stream())
              .map(Enum::name)
              .toList();
      assertTrue(used.containsAll(List.of(encodings.split(" "))), used.toString());
    }
  }

  private Path saved(byte[] file) throws IOException {
    return Files.write(directory.resolve(ForeignFiles.NAME), file);
  }
}
