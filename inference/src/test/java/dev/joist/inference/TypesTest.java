package dev.joist.inference;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static dev.joist.inference.testing.Samples.numbered;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true; false                                        | boolean
          1; -0; -9223372036854775808                        | int64
          1; 1.5                                             | double
          5.0                                                | double
          1e2                                                | double
          -65.613616999999977; 0.1; 2e23; 5e-324             | double
          9007199254740992; 0.5                              | double
          9007199254740993; 0.5                              | decimal(38,1)
          9223372036854775807; 0.5                           | decimal(38,1)
          99999999999999.99                                  | decimal(38,2)
          99999999999999.9900; 1e3                           | decimal(38,2)
          9223372036854775808                                | decimal(38,0)
          99999999999999999999999999999999999999             | decimal(38,0)
          "2026-03-01"; "0001-01-01"; "2024-02-29"           | date
          "2026-02-29"                                       | string
          "0000-01-01"                                       | string
          "2026-03-01T10:00:00"; "2026-03-01 10:00:00.123456"| local-timestamp
          "2026-03-01T10:00:00Z"; "2026-03-01 10:00:00+00:00"| timestamp
          "2026-03-01T10:00:00-00:00"                        | string
          "2026-03-01T10:00:00.1234567Z"                     | string
          "2026-03-01T23:59:60Z"                             | string
          "2026-03-01"; "2026-03-01T10:00:00"                | string
          "12"                                               | string
          []; [1]; null                                      | list<int64>
          {"b":1}; {"a":"x","b":2}                           | struct<b: int64, a: string>
          """)
  void allOfAFieldsValuesDecideItsType(String values, String type) {
    Result result = Inference.infer(json(field(values.split("; "))));
    assertEquals("struct<v: " + type + ">", result.schema().orElseThrow().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1; 2; "x"                                | union v @3
          "x"; 1                                   | union v @2
          {"a":null}; [[1]]; [[2]]                 | union v @1
          [1, "a"]                                 | union v[] @1
          []; [[[1]]]                              | nested-list v[] @2
          null; {}                                 | untyped-field v @1,2
          []; []                                   | untyped-field v[] @1,2
          1; 1e400                                 | number-range v @2
          1e999999999999999999999                  | number-range v @1
          100000000000000000000000000000000000000  | number-range v @1
          {"a":1,"a":2}                            | duplicate-key v.a @1
          [{"a":1,"\\u0061":2}]                    | duplicate-key v[].a @1
          """)
  void inferenceAloneRejectsAFieldWithNoSingleType(String values, String expected) {
    Result result = Inference.infer(json(field(values.split("; "))));
    assertEquals(expected, findings(result));
    assertEquals(Optional.empty(), result.schema());
  }

  @Test
  void nullDensityCountsOnlyObjectsThatHaveTheKey() {
    assertEquals(
        "",
        findings(Inference.infer(json(field("null").repeat(9) + field("1") + "{}\n".repeat(99)))));
    assertEquals(
        "null-density v @1,2,3,4,5",
        findings(Inference.infer(json(field("null").repeat(10) + field("1")))));
  }

  @Test
  void aLongerIntegerLateInTheInputCountsTowardsDecimalPrecision() {
    String fraction = field("0." + "1".repeat(35));
    assertEquals("", findings(Inference.infer(json(fraction + field("-999").repeat(20)))));
    assertEquals(
        "number-range v @1",
        findings(Inference.infer(json(fraction + field("-999").repeat(20) + field("-1000")))));
  }

  @Test
  void keysAreDataWhenManySparseAndOfOneKind() {
    assertEquals("", findings(Inference.infer(json(numbered(100, "{\"m\":{\"k#\":1}}")))));
    assertEquals(
        "dynamic-keys m @1,2,3,4,5",
        findings(Inference.infer(json(numbered(101, "{\"m\":{\"k#\":1}}")))));
    assertEquals(
        "", findings(Inference.infer(json(numbered(101, "{\"m\":{\"k#\":1,\"s\":\"x\"}}")))));
  }

  @Test
  void pastFiveThousandKeysAnyObjectIsAMapAndTheRulesSeeItsValues() {
    Result result =
        Inference.infer(json("{\"m\":{\"s\":\"x\"}}\n" + numbered(5_000, "{\"m\":{\"k#\":1}}")));
    assertEquals("dynamic-keys m @1,2,3,4,5; union m.* @1", findings(result));
    assertEquals(
        "m.* is a number in 5,000 values and a string in 1", result.findings().get(1).message());
  }

  @Test
  void mapsInsideMapsAreFoldedBeforeTheirPathsFillTheMemory() {
    String text =
        IntStream.range(0, 300_000)
            .mapToObj(i -> "{\"m\":{\"u" + i % 600 + "\":{\"p" + i / 600 + "\":1}}}\n")
            .collect(joining());
    Result result = Inference.infer(json(text));
    assertEquals("dynamic-keys m @1,2,3,4,5; dynamic-keys m.* @1,2,3,4,5", findings(result));
    assertTrue(
        result
            .findings()
            .get(0)
            .message()
            .startsWith("m has over 100 distinct keys in 300,000 objects"));
  }

  @Test
  void tooManyColumnsNameTheWidestObjectAndRejectNoRecord() {
    Result result =
        Inference.infer(
            json(numbered(4_000, "{\"wide\":{\"s\":\"x\",\"k#\":1},\"a#\":1,\"b#\":1}")));
    assertEquals("limit @1", findings(result));
    assertEquals(4_000, result.records());
    assertTrue(result.findings().get(0).fix().contains("Validator.Builder.type(PATH, \"map\")"));
    assertEquals("limit @1", findings(Inference.infer(json(numbered(10_001, "{\"k#\":1}")))));
  }

  @Test
  void inputWithNoFieldFails() {
    assertEquals("untyped-field @1", findings(Inference.infer(json("{}"))));
    assertEquals("empty-file @1", findings(Inference.infer(json(" [] "))));
  }
}
