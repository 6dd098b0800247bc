package dev.joist.validator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In JSON, single quotes stand for double ones. */
class UnusedKeywordTest {
  private static final String DRAFT_7 = "'$schema':'http://json-schema.org/draft-07/schema#',";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'maximun':9                        | "maximum"
          'maxLenght':3                      | "maxLength"
          'min_length':3                     | "minLength"
          'Pattern':'a'                      | "pattern"
          'requried':['a']                   | "required"
          'additonalProperites':false        | "additionalProperties"
          'additionalProperty':false         | "additionalProperties"
          'enums':['a']                      | "enum"
          'ref':'#/x'                        | "$ref"
          'min':0                            | "minimum"
          'maxLen':3                         | "maxLength"
          'x-joist-typ':'date'               | "x-joist-type"
          'allOf':[{'cosnt':1}]      | "const"
          'format':'datetime'                | "date-time"
          'format':'e-mail'                  | "email"
          'format':'UUID'                    | "uuid"
          'format':'dtae'                    | "date"
          'format':'url'                     | "uri"
          'x-maximum':9,'unit':'kg','note':'a','cost':1,'retired':true,'id':'a','when':'b','nullable':true |
          'title':'a','examples':[{'maximun':1}],'default':'a','$comment':'b','unique':true |
          'format':'phone'                   |
          'format':'uuid4'                   |
          'format':'ulid'                    |
          'format':'int32'                   |
          """)
  void aMisspelledKeywordIsReportedAndACustomKeywordIsNot(String keywords, String meant) {
    List<Finding> findings =
        validate(Validator.builder(), "{'properties':{'v':{'type':'string'," + keywords + "}}}")
            .findings()
            .stream()
            .filter(finding -> finding.rule().equals("unused-keyword"))
            .toList();
    assertEquals(
        Stream.ofNullable(meant).map(word -> "v: write " + word).toList(),
        findings.stream()
            .map(finding -> finding.path() + ": " + finding.fix().split(",", 2)[0])
            .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'properties':{'v':{'type':'string'}},\n'dependentRequired':{'v':['w']}",
        "'definitions':{'s':{'type':'string'}},'properties':{'v':{'$ref':'#/definitions/s',\n'maxLength':0}}"
      })
  void aConstraintThatTheDraftIgnoresIsAnErrorAtItsLine(String body) {
    String contract = "{" + DRAFT_7 + body + "}";
    Finding finding = validate(Validator.builder(), contract).findings().get(0);
    assertEquals("unused-keyword contract:2:1", finding.rule() + " " + finding.locations().get(0));
    assertTrue(validate(Validator.builder().allow("unused-keyword"), contract).ok());
  }

  @Test
  void checkingSingleRecordsDoesNotStartUnderAMisspelledKeyword() {
    Contract contract = Contract.parse(Rules.named("unused-keyword").example().bad());
    byte[] record = "{\"id\":10}".getBytes(UTF_8);
    assertTrue(
        assertThrows(JoistException.class, () -> contract.check(record))
            .getMessage()
            .contains("maximun"));
    assertEquals(
        List.of(),
        Validator.builder().contract(contract).allow("unused-keyword").build().check(record));
    assertEquals(
        "constraint",
        Contract.parse(Rules.named("unused-keyword").example().good()).check(record).get(0).rule());
  }

  private static Result validate(Validator.Builder validator, String contract) {
    return validator
        .contract(Contract.parse(contract.replace('\'', '"')))
        .build()
        .validate(Samples.json("{\"v\":\"x\"}"));
  }
}
