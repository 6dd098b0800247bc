package dev.joist.inference;

import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static dev.joist.inference.testing.Samples.named;
import static dev.joist.inference.testing.Samples.numbered;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import dev.joist.shaded.org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final String TWO = "{\"s\":\"é🙂\"}\n{\"s\":\"b\"}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.json  | {"v":1}{"v":2} [{"v":3},{"v":4}][]          | 4 | ''
          a.json  | {"v":1}~{"v":oops}~{"v":3}                  | 2 | malformed @2
          a.json  | {"v":1}~{"v":~{"v":3}~{"v":4}               | 3 | malformed @2
          a.json  | {"v":1}~{"v":~2}~{"v":3}                    | 3 | ''
          a.json  | {"v":oops}~{"v":2}                          | 0 | malformed @1
          a.JSONL | {"v":oops}~{"v":2}                          | 1 | malformed @1
          a.json  | {~"v":1}~{"v":oops}~{"v":3}                 | 1 | malformed @3
          a.jsonl | {"v":1}{"v":oops}~{"v":3}                   | 1 | malformed @1
          a.jsonl | {"v":1}~404 Not Found~"v":2}~{"v":3}        | 2 | malformed @2,3
          a.jsonl | {"v":1}~4 {"v":2}                           | 1 | malformed @2
          a.jsonl | {"v":1}~{"v":2}{"v":~{"v":3}~               | 2 | malformed @2
          a.jsonl | {"v":1}~[INFO] started~{"v":3}              | 2 | malformed @2
          a.jsonl | {"v":NaN,"l":[~  {"v":7}~]}~{"v":3}         | 1 | malformed @1
          a.jsonl | {"v":NaN,"l":[~{"v":7}~]}~{"v":3}           | 1 | malformed @1
          a.jsonl | {"v":1}~  {"v":oops}~  {"v":2}~  {"v":3}    | 3 | malformed @2
          a.json  | [{"v":1},~{"v":oops},~{"v":3}]              | 1 | malformed @2
          a.json  | [{"v":1},7,~[],{"v":3}]                     | 2 | not-an-object @1,2
          a.json  | [{"v":1,"v":1},~{"v":3}]                    | 1 | duplicate-key v @1
          a.json  | [{"v":1}~{"v":2}]                           | 1 | malformed @2
          a.json  | [{"v":1},                                   | 1 | malformed @1
          a.json  | [{"v":1},]                                  | 1 | malformed @1
          """)
  void readingResumesOnlyAtTheNextLineOfJsonLines(
      String name, String text, int records, String expected) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      Result result = Inference.infer(named(name, text.replace("~", lineEnd)));
      assertEquals(expected, findings(result));
      assertEquals(records, result.records());
    }
  }

  @Test
  void aTruncatedLineAndTheNextLineEachReportTheirOwnError() {
    assertEquals(
        "malformed @1; limit @2",
        findings(
            Inference.infer(named("a.jsonl", "{\"a\":\n{\"b\":" + "1".repeat(9_000) + "}\n"))));
  }

  @Test
  void aFindingSaysWhenTheRestWasNotRead() {
    assertTrue(message(json("[{\"v\":oops}]")).endsWith("the rest of the file was not read"));
    assertFalse(message(named("a.jsonl", "{\"v\":oops}")).contains("not read"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'v': 1}                | single quotes
          {"v": 'x'}              | single quotes
          {v: 1}                  | a key without quotes
          {"v": 1 /* one */}      | comments
          // one~{"v": 1}         | comments
          [{"v": 1} // one~]      | comments
          {"v": [1,]}             | a trailing comma
          {"v": 1,}               | a trailing comma
          [{"v": 1},]             | a trailing comma
          {"v": NaN}              | NaN or Infinity
          {"v": -Infinity}        | NaN or Infinity
          """)
  void nonStandardSyntaxIsNamedInTheErrorAndAcceptedWhenRelaxed(String text, String cause) {
    byte[] bytes = text.replace('~', '\n').getBytes(UTF_8);
    String message = message(Input.of(bytes));
    assertTrue(
        message.startsWith(
            "JSON does not allow " + cause + ", but Input.Builder.relaxedSyntax(true) does"),
        message);
    assertEquals(
        "",
        findings(Inference.infer(Input.builder().bytes("a", bytes).relaxedSyntax(true).build())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"v\":hunter2}",
        "{\"v\":\"a\"hunter2}",
        "{\"v\":\"\\hunter2\"}",
        "{\"v\":1hunter2}",
        "{\"v\":[1}",
        "hunter2",
        "{\"v\":01}",
        "{\"v\":+1}"
      })
  void aSyntaxMessageQuotesNeitherTheDataNorJackson(String text) {
    String message = message(json(text));
    assertFalse(message.matches("(?s).*(hunter|'h'|Feature|Source|code \\d).*"), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"n":1,"d":{"x":[1],"rows":[{"v":1},{"v":2}],"y":2}}     | 2 | ''
          {"d":{"rows":[{"v":1}]}}~{"d":{"rows":[{"v":2}]}}        | 2 | ''
          [{"d":{"rows":[{"v":1}]}},{"d":{"rows":[]}}]             | 1 | ''
          {"d":{"rows":[{"v":1}]}}~{"d":{"rows":~null}}~{}         | 1 | not-an-object @2,4
          {"d":{"rows":[{"v":1}],~"rows":[{"v":2}]}}               | 1 | duplicate-key d.rows @2
          {"d":{"rows":[{"v":1}]},~"n":oops}                       | 1 | malformed @2
          """)
  void recordsAreTakenFromTheListAtAPath(String text, int records, String expected) {
    Input.Builder input = Input.builder().bytes("a.json", text.replace('~', '\n').getBytes(UTF_8));
    Result result = Inference.infer(input.records(FieldPath.parse("d.rows")).build());
    assertEquals(expected, findings(result));
    assertEquals(records, result.records());
  }

  @Test
  void theRecordsOptionIsProposedOnlyForAListThatIsNearlyAllOfEachFile() {
    String wrapper =
        "{\"n\":2,\"d\":{\"rows\":[" + "{\"v\":1},".repeat(20) + "{\"v\":2}],\"more\":0}}";
    assertTrue(
        Inference.infer(json(wrapper))
            .notes()
            .get(0)
            .endsWith(
                "without n and d.more, add Input.Builder.records(FieldPath.parse(\"d.rows\"))"));
    String record = "{\"n\":1,\"title\":\"a broken build\",\"d\":{\"rows\":[{\"v\":1}]}}";
    Input both =
        Input.builder()
            .bytes("a", wrapper.getBytes(UTF_8))
            .bytes("b", record.getBytes(UTF_8))
            .build();
    assertEquals(List.of(), Inference.infer(both).notes());
  }

  @Test
  void everyEncodingAndCompressionReadsAlike() throws IOException {
    Result expected = Inference.infer(Input.of(TWO.getBytes(UTF_8)));
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    ByteArrayOutputStream bzip2 = new ByteArrayOutputStream();
    for (String line : TWO.lines().toList()) {
      members.write(gzip(line + "\n"));
      try (OutputStream out = new BZip2CompressorOutputStream(bzip2)) {
        out.write(line.getBytes(UTF_8));
      }
    }
    List<byte[]> forms =
        new ArrayList<>(
            List.of(
                members.toByteArray(),
                bzip2.toByteArray(),
                Arrays.copyOf(members.toByteArray(), members.size() + 512),
                Arrays.copyOf(bzip2.toByteArray(), bzip2.size() + 9),
                Zstd.compress(TWO.getBytes(UTF_8))));
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {

      forms.add(("\uFEFF" + TWO.replace("\n{", "\n\uFEFF{")).getBytes(Charset.forName(charset)));
    }
    for (byte[] form : forms) {
      assertEquals(expected, Inference.infer(Input.of(form)));
    }
  }

  @Test
  void damagedCompressionIsOneFinding() throws IOException {
    byte[] whole = gzip(numbered(50_000, "{\"v\":#}"));
    byte[] zstd = Zstd.compress(numbered(50_000, "{\"v\":#}").getBytes(UTF_8));
    for (byte[] damaged :
        List.of(
            Arrays.copyOf(whole, whole.length / 2),
            Arrays.copyOf(whole, whole.length - 1),
            joined(whole, new byte[9], whole),
            joined(whole, "{}".getBytes(UTF_8)),
            joined(Zstd.compress(TWO.getBytes(UTF_8)), Arrays.copyOf(zstd, 200)),
            Arrays.copyOf(zstd, zstd.length - 9))) {
      Finding finding = Inference.infer(Input.of(damaged)).findings().get(0);
      assertEquals(List.of("malformed", 1L), List.of(finding.rule(), finding.count()));
      assertTrue(finding.message().contains("data is damaged"), finding.message());
    }
  }

  @Test
  void aLongWindowOfZstdIsRead() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(bytes)) {
      out.write(TWO.getBytes(UTF_8));
    }
    byte[] frame = bytes.toByteArray();
    int windowDescriptor = 5;
    frame[windowDescriptor] = (byte) ((31 - 10) << 3);
    assertEquals(2, Inference.infer(Input.of(frame)).records());
    frame[windowDescriptor] = (byte) ((32 - 10) << 3);
    assertTrue(
        assertThrows(JoistException.class, () -> Inference.infer(Input.of(frame)))
            .getMessage()
            .contains("zstd window"));
  }

  @Test
  void aGzFileThatLostItsHeaderIsNotReadAsText() {
    assertEquals("malformed @1", findings(Inference.infer(named("a.jsonl.gz", ""))));
    assertEquals(0, Inference.infer(named("a.jsonl.gz", "\u001e?\n" + TWO)).records());
    assertEquals(2, Inference.infer(named("a.jsonl.gz", TWO)).records());
  }

  @Test
  void textIsReadAsUtf16OnlyWithAByteOrderMark() {
    Result log = Inference.infer(named("a.jsonl", "\0\0\0" + TWO));
    assertEquals("malformed @1", findings(log));
    assertEquals(1, log.records());
    for (Charset charset : List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      assertTrue(
          message(Input.of(TWO.getBytes(charset))).contains("UTF-16 without a byte order mark"));
    }
  }

  @Test
  void utf16ThatDoesNotDecodeEndsItsFile() {
    byte[] text = TWO.getBytes(StandardCharsets.UTF_16);
    assertEquals(
        "the text has a NUL, or is not valid UTF-16BE; the rest of the file was not read",
        message(Input.of(Arrays.copyOf(text, text.length - 5))));
  }

  @Test
  void anUnclosedCommentDoesNotSwallowTheNextRecord() {
    byte[] text =
        "/* two\nlines */\n{\"v\":1 /* torn\n{\"v\":\"/*\" /* whole */,\n\"w\":2}\n"
            .getBytes(UTF_8);
    Result result =
        Inference.infer(Input.builder().bytes("a.jsonl", text).relaxedSyntax(true).build());
    assertEquals("malformed @3", findings(result));
    assertEquals(1, result.records());
  }

  @Test
  void nestedObjectsWithTooManyPathsAreFoldedIntoMaps() {
    String text =
        IntStream.range(0, 60_000)
            .mapToObj(
                i ->
                    "{\"m\":{\"a%d\":{\"b%d\":{\"c%d\":{\"n\":1,\"s\":2,\"t\":3}}}}}\n"
                        .formatted(i % 53, i % 31, i % 59))
            .collect(joining());
    assertEquals(
        List.of("m", "m.*", "m.*.*"),
        Inference.infer(json(text)).findings().stream()
            .map(finding -> finding.path().toString())
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"e9", "c0af", "eda080", "f4908080", "e282", "5c7564383363"})
  void invalidTextIsMalformedInKeysAndValues(String hex) {
    String bad = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    byte[] text =
        ("{\"s\":\"ok\"}\n{\"s\":\"" + bad + "\"}\n{\"" + bad + "\":1}\n").getBytes(ISO_8859_1);
    assertEquals("malformed @2,3", findings(Inference.infer(Input.of(text))));
  }

  @Test
  void faultsAtManyPathsWithCollidingHashCodesGiveABoundedReport() {
    List<String> keys = List.of("");
    for (int doubling = 0; doubling < 14; doubling++) {
      keys = keys.stream().flatMap(key -> Stream.of(key + "Aa", key + "BB")).toList();
    }
    Result result =
        Inference.infer(
            json(
                keys.stream()
                    .map(key -> "{\"" + key + "\":1,\"" + key + "\":2}\n")
                    .collect(joining())));
    assertEquals(10_001, result.findings().size());
    assertEquals(keys.size(), result.findings().stream().mapToLong(Finding::count).sum());
  }

  @Test
  void theColumnOfALocationCountsCharactersNotBytes() {
    Result result = Inference.infer(json("{\"v\":1}\n{\"v\":2}\n{\"é🙂\":0, \"v\": \"x\"}"));
    assertEquals("in.json:3:15", result.findings().get(0).locations().get(0).toString());
  }

  @Test
  void eachLimitTakesItsBoundAndRefusesOneMore() {
    List<IntFunction<String>> records =
        List.of(
            more -> "{\"a\":".repeat(64 + more) + "1" + "}".repeat(64 + more),
            more -> "{\"a\":[".repeat(16 + more) + "1" + "]}".repeat(16 + more),
            more -> "{\"" + "é".repeat(5_000) + "k".repeat(more) + "\":1}",
            more -> "{\"a\":-1." + "0".repeat(997 + more) + "}");
    for (IntFunction<String> record : records) {
      assertEquals("", findings(Inference.infer(json(record.apply(0)))));
      assertEquals("limit @1", findings(Inference.infer(json(record.apply(1)))));
    }
  }

  private static String message(Input input) {
    return Inference.infer(input).findings().get(0).message();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static byte[] joined(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}
