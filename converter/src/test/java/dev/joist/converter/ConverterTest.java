package dev.joist.converter;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.json;
import static dev.joist.inference.testing.Samples.numbered;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.testing.RandomData;
import dev.joist.core.work.Workers;
import dev.joist.inference.Inference;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConverterTest {
  @TempDir Path directory;
  private Path output;

  @BeforeEach
  void chooseOutput() {
    output = directory.resolve("out.parquet");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3; -7; null                                 | -7 3 1
          -2.5; -10.0; 3                              | -10.0 3.0 0
          0.0; 1.5                                    | -0.0 1.5 0
          true; true                                  | true true 0
          "é"; "z"; "A"                               | A é 0
          "prefix__b"; "prefix__a"; "prefix__c"       | prefix__a prefix__c 0
          "x"; "x"; "x"; "x"; "x"; "x"; "x"; "x"; ""  | ' x 0'
          [3, 1]; []; null; [2]                       | 1 3 2
          {"a": 2}; {}; {"a": -1}                     | -1 2 1
          "1969-12-31 23:59:59.5"; "2026-03-01 10:00:00" | 1969-12-31 23:59:59.5 2026-03-01 10:00:00 0
          "1969-12-31"; "2026-03-01"                  | 1969-12-31 2026-03-01 0
          -99999999999999.99; 1; -2                   | -99999999999999.99 1.00 0
          """)
  void columnStatisticsMatchTheValues(String values, String expected) throws SQLException {
    Converter.strict().convert(json(field(values.split("; "))), output).orThrow();
    assertEquals(
        expected,
        DuckDb.text(
            "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata(FILE)",
            output));
  }

  @Test
  void aPageThatSnappyCannotShrinkIsReadBack() throws SQLException {
    List<Map<String, Object>> records =
        new Random(1)
            .longs(50_000)
            .mapToObj(id -> Map.<String, Object>of("id", new RandomData.Literal(Long.toString(id))))
            .toList();
    Result result = Converter.strict().convert(json(new RandomData(1).writeLines(records)), output);
    DuckDb.assertHolds(records, result.schema().orElseThrow(), output);
  }

  @Test
  void aFlippedBitInAPageFailsItsChecksum() throws IOException {
    Converter.builder()
        .compression(Codec.NONE)
        .build()
        .convert(json(field("\"some text\"")), output)
        .orThrow();
    byte[] bytes = Files.readAllBytes(output);
    bytes[new String(bytes, ISO_8859_1).indexOf("some text")] ^= 1;
    Files.write(output, bytes);
    Exception failure =
        assertThrows(
            RuntimeException.class,
            () -> ParquetJava.assertHolds(List.of(Map.of("v", "rome text")), output));
    assertTrue(failure.getMessage().contains("CRC"), failure.getMessage());
  }

  @Test
  void aColumnWithNaNClaimsNoBounds() throws SQLException {
    Converter.strict()
        .convert(
            Input.builder()
                .bytes("a", field("1.5", "NaN").getBytes(UTF_8))
                .relaxedSyntax(true)
                .build(),
            output)
        .orThrow();
    assertEquals(
        "null null",
        DuckDb.text("SELECT stats_min_value, stats_max_value FROM parquet_metadata(FILE)", output));
  }

  @Test
  void aDictionaryIsUsedWhileValuesRepeatAndGivenUpWhenTheyStop() throws SQLException {
    String repeating = numbered(3_000, "{\"few\":\"v#\",\"turns\":\"same\"}").repeat(40);
    String unique = numbered(200_000, "{\"id\":#,\"turns\":\"value number #\"}");
    Converter.strict().convert(json(repeating + unique), output).orThrow();
    assertEquals(
        "few true; turns true; id false",
        DuckDb.text(
            "SELECT path_in_schema, encodings LIKE '%DICT%' FROM parquet_metadata(FILE)", output));
    assertEquals(
        "3000 200001 value number 99999",
        DuckDb.text(
            "SELECT count(DISTINCT few), count(DISTINCT turns), max(turns) FROM FILE", output));
  }

  @ParameterizedTest
  @EnumSource
  void eachCodecIsReadBack(Codec codec) throws SQLException {
    Converter.builder()
        .compression(codec)
        .build()
        .convert(json(numbered(1_000, "{\"v\":#}")), output)
        .orThrow();
    assertEquals("500500", DuckDb.text("SELECT sum(v) FROM FILE", output));
    assertEquals(
        codec == Codec.NONE ? "UNCOMPRESSED" : codec.name(),
        DuckDb.text("SELECT compression FROM parquet_metadata(FILE)", output));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"late":1}                | 1
          {"l":[{"late":{"x":1}}]}  | 1
          {"n":[{"x":1}]}           | 1
          {"id":0.5}                | 2
          """)
  void onlyAChangeOfTypeReadsTheInputAgain(String lastRecord, int passes) {
    byte[] text =
        (numbered(500, "{\"id\":#,\"n\":null,\"l\":[{\"a\":1},{}]}") + lastRecord).getBytes(UTF_8);
    AtomicInteger opened = new AtomicInteger();
    Supplier<byte[]> counting =
        () -> {
          opened.incrementAndGet();
          return text;
        };
    assertTrue(convertInSmallGroups(counting).ok());
    assertEquals(passes, opened.get());
  }

  @Test
  void inputThatChangesBetweenPassesStopsTheRun() throws IOException {
    String text = numbered(500, "{\"v\":#}") + field("0.5");
    Iterator<String> readings = List.of(text, text.replace("17", "71")).iterator();
    JoistException failure =
        assertThrows(
            JoistException.class,
            () -> convertInSmallGroups(() -> readings.next().getBytes(UTF_8)));
    assertTrue(failure.getMessage().startsWith("the input changed"));
    assertEquals(List.of(), files());
  }

  @Test
  void aFailedRunLeavesTheOldOutputAndNothingElse() throws IOException {
    Files.writeString(output, "old");
    assertThrows(JoistException.class, () -> Converter.strict().convert(json(field("1")), output));
    assertFalse(
        Converter.builder().overwrite(true).build().convert(json(field("1", "true")), output).ok());
    assertEquals("old", Files.readString(output));
    assertEquals(List.of(output), files());
  }

  @Test
  void anInputIsNeverOverwrittenEvenThroughALink() throws IOException {
    Path input = Files.writeString(directory.resolve("in.json"), field("1"));
    Files.createSymbolicLink(output, input);
    assertThrows(
        JoistException.class,
        () -> Converter.builder().overwrite(true).build().convert(Input.of(input), output));
    assertEquals(field("1"), Files.readString(input));
  }

  @Test
  void aPrivateOutputStaysPrivate() throws IOException {
    Files.createFile(
        output, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Converter.builder().overwrite(true).build().convert(json(field("1")), output).orThrow();
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(output)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void anInterruptCancelsTheRunAndLeavesNoFile(int threads) throws IOException {
    Validator validator =
        Validator.builder()
            .threads(threads)
            .progress((read, total) -> Thread.currentThread().interrupt())
            .build();
    Converter converter = Converter.builder().validator(validator).build();
    assertThrows(
        CancellationException.class,
        () -> converter.convert(json(numbered(300_000, "{\"v\":#}")), output));
    assertTrue(Thread.interrupted());
    assertEquals(List.of(), files());
  }

  @Test
  void ofTwoRunsAimedAtOneOutputTheLaterFails() throws IOException {
    Progress otherRun =
        (read, total) ->
            Converter.builder().overwrite(true).build().convert(json(field("2")), output).orThrow();
    Converter converter =
        Converter.builder().validator(Validator.builder().progress(otherRun).build()).build();
    assertTrue(
        assertThrows(JoistException.class, () -> converter.convert(json(field("1")), output))
            .getMessage()
            .contains("exists"));
    assertEquals(List.of(output), files());
  }

  @Test
  void aRerunPutsBackWhatAKilledRunHadMovedAside() throws IOException {
    Path left =
        Files.createDirectories(directory.resolve(".out.parquet.0123456789abcdef.tmp/old"))
            .getParent();
    Files.createFile(left.resolve("lock"));
    Files.writeString(left.resolve("old/out.parquet"), "old");
    Converter partitioned = Converter.builder().partitionBy("v").build();
    assertThrows(
        JoistException.class, () -> partitioned.convert(json("{\"v\":1,\"n\":1}"), output));
    assertEquals("old", Files.readString(output));
    assertEquals(List.of(output), files());
  }

  @Test
  void aStreamGetsTheBytesOfTheFileAndOnlyIfTheInputPasses() throws IOException {
    String text = numbered(200_000, "{\"v\":#}") + field("0.5");
    Result result = Converter.strict().convert(json(text), output);
    assertEquals(
        List.of(new Result.Output(output.toString(), 200_001, Files.size(output))),
        result.outputs());

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertFalse(Converter.strict().convert(json(text + field("true")), out).ok());
    assertEquals(0, out.size());
    assertTrue(Converter.strict().convert(json(text), out).ok());
    assertArrayEquals(Files.readAllBytes(output), out.toByteArray());
  }

  @Test
  void aFieldFirstSeenWhileThereAreTooManyColumnsKeepsItsValues() throws SQLException {
    String keys =
        IntStream.range(0, 4_000)
            .mapToObj(key -> "\"k" + key + "\":1")
            .collect(joining(",", "{", "}"));
    String text =
        "{\"late\":7,\"a\":K,\"b\":K,\"c\":K}\n".replace("K", keys).repeat(4)
            + "{\"a\":{},\"b\":{},\"c\":{}}\n".repeat(100);
    assertTrue(convertInSmallGroups(() -> text.getBytes(UTF_8)).ok());
    assertEquals("28", DuckDb.text("SELECT sum(late) FROM FILE", output));
  }

  @Test
  void aReaderSkipsPagesByTheirIndex() throws IOException {
    Converter.strict()
        .convert(
            json(
                numbered(
                    300_000,
                    "{\"id\":#,\"tags\":[\"a\",\"t#\"],\"text\":\"" + "x".repeat(40) + "\"}")),
            output)
        .orThrow();
    assertTrue(ParquetJava.rowsToRead(output, "id", 123_456) < 40_000);
    ParquetJava.assertMetadataIsTrue(output);
  }

  @ParameterizedTest
  @ValueSource(ints = {'a', 0xE9, 0xD7FF, 0xFFFF, Character.MAX_CODE_POINT})
  void truncatedPageIndexBoundsStillCoverLongStrings(int letter) throws IOException {
    Converter.strict()
        .convert(json(field('"' + Character.toString(letter).repeat(100) + '"')), output)
        .orThrow();
    ParquetJava.assertMetadataIsTrue(output);
  }

  @Test
  void aSinksFieldIdsReachTheFooter() throws IOException {
    Type.Struct schema = Inference.infer(json("{\"l\":[{\"n\":1}]}")).schema().orElseThrow();
    try (OutputStream out = Files.newOutputStream(output)) {
      new ParquetWriter(out, new Encoders(new Workers(1), FileOptions.of(Codec.NONE.ofParquet())))
          .finish(
              Node.of(
                  schema,
                  new Node.Fields(
                      Node.of(schema).withDescendants().stream()
                          .skip(1)
                          .map(node -> node.path().stream().map(PathStep::name).toList())
                          .collect(Collectors.toMap(names -> names, names -> 10 + names.size())),
                      Set.of(),
                      /* narrowDecimals= */ true,
                      Map.of())));
    }
    assertEquals("l 11; list null; element 13; n 14", ParquetJava.fieldIds(output));
  }

  private Result convertInSmallGroups(Supplier<byte[]> contents) {
    Source source =
        new Source() {
          @Override
          public String name() {
            return "in.json";
          }

          @Override
          public long size() {
            return 1;
          }

          @Override
          public InputStream open() {
            return new ByteArrayInputStream(contents.get());
          }
        };
    Converter lenient =
        Converter.builder().validator(Validator.builder().profile(Profile.LENIENT).build()).build();
    return new SmallRuns(500, true, 2, 1_000, 1_000)
        .convert(lenient, new Feed(Sources.of(source, Syntax.STRICT), Reshaper.NONE), output);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }
}
