package dev.joist.validator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Contracts in YAML, for arrays, and with a choice of objects. */
class ContractFormsTest {
  private static final String PAYMENT =
      """
      oneOf:
        - {properties: {kind: {const: card}, last: {type: string, minLength: 4}}, required: [last]}
        - {properties: {kind: {const: cash}, till: {type: integer}}, required: [till]}
      """;

  @TempDir Path directory;

  @Test
  void onlyTrueAndFalseAreBooleansInYaml() {
    Contract contract =
        Contract.parseYaml(
            "properties: {land: {enum: [NO, on, 2026-03-01]}, n: {type: number, maximum: 0x10, minimum: .5}}");
    assertEquals(List.of(), messages(contract, "{'land':'NO','n':16}"));
    assertEquals(
        List.of("n does not meet minimum 0.5"), messages(contract, "{'land':'2026-03-01','n':0}"));
  }

  @Test
  void aliasesAndMergeKeysAreFollowed() {
    Contract contract =
        Contract.parseYaml(
            "properties:\n  a: &count {type: integer, minimum: 0}\n  b: {<<: *count, maximum: 5}");
    assertEquals(List.of("b does not meet minimum 0"), messages(contract, "{'b':-1}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      properties: {a: {type: [string, null]}}          | the type null is written in quotes
      properties: {a: {type: string}, a: {}}           | contract.yaml:1: a is given twice
      properties: &p {a: {properties: *p}}             | too large or too deep
      properties: {a: !include a.yaml}                 | no value with the tag !include
      properties: [                                    | not valid YAML
      """)
  void aWrongYamlContractIsRefusedWithItsCause(String yaml, String cause) {
    String message =
        assertThrows(JoistException.class, () -> Contract.parseYaml(yaml)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void aMisspelledKeywordIsReportedWithItsLineInYamlThatJsonRefersTo() throws IOException {
    Files.writeString(
        directory.resolve("n.yml"), "\uFEFF# A count.\r\ntype: integer\r\nmaximun: 5\r\n");
    Contract contract =
        Contract.read(
            Files.writeString(
                directory.resolve("c.json"), "{\"properties\":{\"n\":{\"$ref\":\"n.yml\"}}}"));
    assertEquals(
        directory.resolve("n.yml") + ":3:1",
        validate(contract, "{'n':1}").findings().get(0).locations().get(0).toString());
  }

  @Test
  void aLoosenedYamlContractKeepsItsComments() {
    Contract contract =
        Contract.parseYaml(
            "# Orders.\ntype: array\nitems:\n  properties:\n    # Set by the shop.\n    id: {type: integer} # never reused\n");
    Result result =
        Validator.builder()
            .contract(contract)
            .allow("unknown-field")
            .build()
            .validate(input("{'id':1,'on':true}"));
    assertEquals(
        "# Orders.\ntype: array\nitems:\n  properties:\n    # Set by the shop.\n    id: {type: integer} # never reused\n    'on':\n      type: boolean\n",
        contract.relaxedBy(result));
  }

  @Test
  void aLoosenedYamlContractKeepsItsMergesAndChangesOnlyOneUseOfAnAlias() {
    String start =
        "$defs:\n  money: &money {type: number}\n  place: &place {properties: {city: {type: string}}}\nproperties:\n  tax:\n    <<: *money\n    maximum: 9 # cap\n  work: *place\n";
    Contract contract = Contract.parseYaml(start + "  home: *place\n");
    Result result =
        Validator.builder()
            .contract(contract)
            .allow("unknown-field")
            .build()
            .validate(input("{'home':{'zip':1}}"));
    assertEquals(
        start
            + "  home:\n    properties:\n      city:\n        type: string\n      zip:\n        type: integer\n",
        contract.relaxedBy(result));
  }

  @Test
  void aValueThatDoesNotFitItsBranchCanBeRescued() {
    Contract contract =
        Contract.parseYaml(
            "oneOf: [{required: [a], properties: {a: {type: integer}}, additionalProperties: false}, {required: [b], properties: {b: {type: string, format: date}}, additionalProperties: false}]");
    Validator rescuing = Validator.builder().contract(contract).rescue("rest").build();
    assertTrue(rescuing.validate(input("{'b':'nope'} {'a':1,'z':1}")).ok());
    assertFalse(rescuing.validate(input("{'a':1,'b':'2026-03-01'}")).ok());
  }

  @Test
  void aKeywordAboutTheWholeArrayIsNotPassedOver() {
    Contract contract =
        Contract.parseYaml(
            "{type: array, minItems: 5, items: {properties: {id: {type: integer}}}}");
    assertEquals("unused-keyword", validate(contract, "[{'id':1}]").errors().get(0).rule());
  }

  @Test
  void aChoiceOfObjectsIsOneStructAndOnlyTheBranchThatItsTagNamesIsReported() {
    Contract contract = Contract.parseYaml("properties:\n  pay:\n" + PAYMENT.indent(4));
    assertEquals(
        "struct<pay: struct<kind: string, last: string, till: int64>>",
        contract.schema().toString());
    assertEquals(List.of(), messages(contract, "{'pay':{'kind':'cash','till':3}}"));
    assertEquals(
        List.of("pay.last does not meet minLength 4"),
        messages(contract, "{'pay':{'kind':'card','last':'1'}}"));
  }

  @Test
  void theRecordItselfCanBeAChoiceOfObjects() {
    assertEquals(1, messages(Contract.parseYaml(PAYMENT), "{'kind':'card','till':3}").size());
  }

  @Test
  void branchesThatGiveAFieldDifferentTypesHaveNoStruct() {
    Contract contract =
        Contract.parseYaml("properties:\n  pay:\n" + PAYMENT.replace("till", "last").indent(4));
    assertTrue(
        assertThrows(JoistException.class, contract::schema)
            .getMessage()
            .contains("do not agree on a type for pay.last"));
  }

  private static List<String> messages(Contract contract, String record) {
    return validate(contract, record).findings().stream().map(Finding::message).toList();
  }

  private static Result validate(Contract contract, String text) {
    return Validator.builder().contract(contract).build().validate(input(text));
  }

  private static Input input(String text) {
    return Input.of(text.replace('\'', '"').getBytes(UTF_8));
  }
}
