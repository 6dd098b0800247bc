package dev.joist.validator;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
  private static final Validator LENIENT = Validator.builder().profile(Profile.LENIENT).build();
  private static final Validator DRILL = Validator.builder().profile(Profile.DRILL).build();

  @Test
  void anAllowanceCoversItsPathAndAllBelow() {
    Validator validator = Validator.builder().allow("union", FieldPath.parse("a")).build();
    Result result =
        validator.validate(json("{\"a\":{\"x\":1},\"ab\":1}\n{\"a\":{\"x\":\"s\"},\"ab\":\"s\"}"));
    assertEquals("union ab @2; ?union a.x @2", findings(result));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1; "x"       | json
          [1,"x"]      | list<json>
          [[1]]        | list<list<int64>>
          [1,null]     | list<int64>
          []           | list<json>
          {}           | json
          1e400        | json
          """)
  void anAllowedFieldIsStoredWithoutLoss(String values, String type) {
    assertEquals(
        "struct<v: " + type + ">",
        LENIENT.validate(json(field(values.split("; ")))).schema().orElseThrow().toString());
  }

  @Test
  void aUnionReportsNothingElseAtOrBelowItsPath() {
    assertEquals(
        "union \" v\" @2",
        findings(DRILL.validate(json("{\" v\":[[null]]}\n{\" v\":1}\n{\" v\":null}"))));
  }

  @Test
  void jsonTextCannotHoldNaNSoItsUnionStaysAnError() {
    Input input =
        Input.builder().bytes("a", field("[NaN]", "1").getBytes(UTF_8)).relaxedSyntax(true).build();
    assertEquals("union v @2", findings(LENIENT.validate(input)));
  }

  @Test
  void anInputOfOnlyEmptyFilesFailsEvenWhenLenient() {
    assertEquals("empty-file @1", findings(LENIENT.validate(json(""))));
  }

  @Test
  void emptyPaddedAndLaterCaseVariantKeysAreReported() {
    Result result =
        Validator.strict()
            .validate(json("{\"o\":{\"ID\":1,\"\":1}}\n{\"o\":{\"id\":1,\"x\\u00a0\":1}}"));
    assertEquals(
        "key-name o.\"\" @1; key-name o.id @2; key-name o.\"x\\u00a0\" @2", findings(result));
  }

  @Test
  void drillJudgesEachFileByItselfAtTheOutermostPath() {
    String early = "{\"o\":{\"a\":{\"b\":1}}}\n";
    String late = "{\"o\":{\"n\":1}}\n".repeat(4_096) + early;
    Input input =
        Input.builder()
            .bytes("early", early.getBytes(UTF_8))
            .bytes("late", late.getBytes(UTF_8))
            .build();
    Result result = DRILL.validate(input);
    assertEquals("late-type o.a @4097; file-schema o.n @1", findings(result));
    assertEquals("o.n has a type in 1 file but none in early", result.findings().get(1).message());
  }

  @Test
  void theDrillProfileRefusesANumberThatNeedsADecimal() {
    assertEquals(
        "number-range v @1", findings(DRILL.validate(json(field("18446744073709551615")))));
  }

  @Test
  void aNoteNamesOneOptionThatAllowsSeveralErrors() {
    assertEquals(
        "Validator.Builder.allow(\"untyped-field\") allows these errors, and loses no value",
        Validator.strict().validate(json("{\"a\":null,\"b\":{}}")).notes().get(0));
    assertEquals(
        "Validator.Builder.profile(Profile.LENIENT) allows 2 of these errors, and loses no value",
        Validator.strict().validate(json("{\"a\":null,\"b\":[[1]]}\n7")).notes().get(0));
  }
}
