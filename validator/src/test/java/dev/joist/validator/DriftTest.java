package dev.joist.validator;

import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.json.JsonDocument;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.schema.InferredContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests contracts against data that changes over time. In the JSON here, single quotes stand for
 * double quotes.
 */
class DriftTest {
  private static final Validator LENIENT = Validator.builder().profile(Profile.LENIENT).build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          null | 'x' | string
          {} | {'a':[1]} | struct<a: list<int64>>
          [] | [{'a':'2026-03-01'}] | list<struct<a: date>>
          null | [] | list<json>
          null | null | json
          null | [1,'a'] | list<json>
          [1,'a'] | [1] | list<json>
          """)
  void aFieldThatHadNoValueLearnsItsType(String first, String second, String type) {
    Result day1 = LENIENT.validate(input(first));
    Contract old =
        Contract.parse(
            JsonDocument.print(
                new InferredContract(day1.fields()).document(day1.schema().orElseThrow())));

    Result day2 = Validator.builder().contract(old).build().validate(input(second));
    Contract grown = Contract.parse(old.relaxedBy(day2));

    assertEquals(day1.schema(), day2.schema());
    assertEquals("struct<v: " + type + ">", grown.schema().toString());
    assertTrue(
        Validator.builder()
            .contract(grown)
            .build()
            .validate(first.equals("[1,'a']") ? input(second) : input(first, second))
            .ok());
  }

  @Test
  void aFieldOfSeveralTypesCanBeStoredAsJsonAndKeepsItsConstraints() {
    Contract contract = contract("{'type':['integer','string'],'minimum':1}");
    for (Validator.Builder settled :
        List.of(
            Validator.builder().allow("union", FieldPath.parse("v")),
            Validator.builder().type(FieldPath.parse("v"), "json"),
            Validator.builder().type(FieldPath.parse("**.v"), "json"))) {
      Validator validator = settled.contract(contract).build();
      assertEquals(
          "constraint v @3; type-mismatch v @4",
          findings(validator.validate(input("1", "'a'", "0", "true"))));
      assertEquals(
          "struct<v: json>",
          Contract.parse(contract.relaxedBy(validator.validate(input("1")))).schema().toString());
    }
    assertEquals(
        "type-mismatch v @1",
        findings(
            Validator.builder()
                .contract(contract)
                .type(FieldPath.parse("v"), "string")
                .build()
                .validate(input("1", "'a'"))));
    assertThrows(
        JoistException.class,
        () -> Validator.builder().contract(contract).allow("union", FieldPath.parse("w")).build());
  }

  @Test
  void rescueKeepsTheSchemaAndContractUnchangedUnderEveryProfile() {
    Contract contract =
        Contract.parse(
            "{'properties':{'v':{'type':'array','items':{'type':'integer'}}},'required':['v']}"
                .replace('\'', '"'));
    for (Profile profile : Profile.values()) {
      Result result =
          Validator.builder()
              .contract(contract)
              .profile(profile)
              .rescue("x")
              .build()
              .validate(json("{\"v\":[\"a\"],\"new\":1}\n{\"v\":1}"));
      assertEquals(
          "?type-mismatch v[] @1; ?unknown-field new @1; ?type-mismatch v @2", findings(result));
      assertEquals("struct<v: list<int64>, x: json>", result.schema().orElseThrow().toString());
      assertEquals(List.of(), contract.changesTo(Contract.parse(contract.relaxedBy(result))));
    }
  }

  @Test
  void nanAndOversizedValuesAreNotRescued() {
    Validator validator =
        Validator.builder()
            .type(FieldPath.parse("v"), "string")
            .type(FieldPath.parse("m.*[]"), "string")
            .rescue("x")
            .build();
    assertEquals(
        "type-mismatch v @1",
        findings(
                validator.validate(
                    Input.builder()
                        .bytes("a", "{v:[NaN]}".getBytes(UTF_8))
                        .relaxedSyntax(true)
                        .build()))
            .split(";", -1)[0]);
    assertTrue(
        findings(
                validator.validate(
                    json("{\"m\":{\"" + "k".repeat(9_000) + "\":[" + "1,".repeat(9_000) + "1]}}")))
            .startsWith("limit @1"));
  }

  @Test
  void aFieldWhoseValuesAreAllRescuedIsNotReportedAsUnused() {
    Result result =
        Validator.builder()
            .type(FieldPath.parse("v"), "int64")
            .rescue("x")
            .build()
            .validate(input("'1'", "'b'"));
    assertEquals("?type-mismatch v @1,2", findings(result));
    assertEquals(2, result.findings().get(0).fix().split("until then", -1).length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'} | {'type':['integer','null']} | false | true
          {'type':'integer','minimum':1} | {'type':'integer','minimum':2} | true | false
          {'type':'integer','minimum':1} | {'type':'integer'} | false | true
          {'enum':['a']} | {'enum':['a','b']} | false | true
          {'type':'string','pattern':'a'} | {'type':'string','pattern':'b'} | true | true
          {'type':'integer'} | {'type':'number'} | true | true
          {'properties':{'a':{'type':'string'}}} | {'properties':{'a':{'type':'string'},'b':{'type':'string'}}} | false | true
          """)
  void whetherAChangeBreaksDependsOnTheDirection(
      String old, String later, boolean backward, boolean forward) {
    assertEquals(
        List.of(backward, forward, backward || forward),
        Stream.of(Direction.values()).map(direction -> breaks(old, later, direction)).toList());
    assertEquals(forward, breaks(later, old, Direction.BACKWARD));
    assertEquals(backward, breaks(later, old, Direction.FORWARD));
  }

  @Test
  void draft4AndSingersSchemasAreRead(@TempDir Path directory) throws IOException {
    Files.writeString(
        directory.resolve("shared.json"),
        "{'type':'number','maximum':9,'exclusiveMaximum':true,'minimum':0,'exclusiveMinimum':false}"
            .replace('\'', '"'));
    Path file =
        Files.writeString(
            directory.resolve("c.json"),
            """
        {'$schema':'http://json-schema.org/draft-04/schema#','definitions':{'n':{'id':'#n','type':'string','const':'a'}},
         'properties':{'v':{'$ref':'shared.json#/'},'id':{'$ref':'#n'},'meta':{'type':['null','object'],'properties':{}}}}
        """
                .replace('\'', '"'));
    Validator validator = Validator.builder().contract(Contract.read(file)).build();
    assertEquals(
        "constraint v @2; unused-keyword id @1",
        findings(validator.validate(input("0", "9", "8,'id':'b','meta':{'any':1}"))));
  }

  private static boolean breaks(String old, String later, Direction direction) {
    return contract(old).changesTo(contract(later), direction).stream().anyMatch(Change::breaking);
  }

  private static Contract contract(String schemaOfV) {
    return Contract.parse(("{'properties':{'v':" + schemaOfV + "}}").replace('\'', '"'));
  }

  private static Input input(String... values) {
    return json(Samples.field(values).replace('\'', '"'));
  }
}
