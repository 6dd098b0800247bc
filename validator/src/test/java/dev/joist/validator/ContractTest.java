package dev.joist.validator;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.FieldPath;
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

/** In these tables, single quotes stand for double quotes. */
class ContractTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':['integer','null']}                                      | int64
          {'type':['integer','number']}                                    | double
          {'enum':[1,2.0]}                                                 | int64
          {'const':'a'}                                                    | string
          {'oneOf':[{'const':'a'},{'const':'b'}]}                          | string
          {'anyOf':[{'type':'string','format':'date'},{'type':'null'}]}    | date
          {'allOf':[{'type':'number'},{'type':'integer','minimum':0}]}     | int64
          {'type':'number','x-joist-type':'decimal(10,2)'}                 | decimal(10,2)
          {'type':['string','integer'],'x-joist-type':'json'}              | json
          {'type':'object','additionalProperties':{'type':'boolean'}}      | map<boolean>
          {'type':'object','patternProperties':{'^x':{'type':'boolean'}}}  | map<boolean>
          {'type':'object','additionalProperties':true}                    | json
          {'type':'array'}                                                 | list<json>
          {'type':'array','items':[{'type':'number'},{'type':'integer'}]}  | list<double>
          {'allOf':[{'properties':{'a':{'const':1}}},{'properties':{'b':{'const':true}}}]} | struct<a: int64, b: boolean>
          """)
  void theContractDecidesTheTypeOfAFieldAbsentFromTheInput(String schema, String type) {
    assertEquals(
        "struct<v: " + type + ">", validate(schema, "{}").schema().orElseThrow().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                          | 1.0; 2.5E3; -0; 1.5; '1'                 | type-mismatch v @4,5
          {'type':'integer'}                          | 9223372036854775807.0; 9223372036854775808; 1e999999999 | number-range v @2,3
          {'type':'number'}                           | 1; 9007199254740993; 99999999999999.99   | number-range v @2,3
          {'x-joist-type':'rounded-double'}           | 9007199254740993; 1e400                  | number-range v @2
          {'x-joist-type':'decimal(4,2)'}             | 99.990; 100; 0.125                       | number-range v @2,3
          {'type':'string','format':'date-time'}      | '2026-03-01t10:00:00.120000000-05:00'; '2026-03-01T10:00:00' | type-mismatch v @2
          {'type':'string','format':'date-time'}      | '2026-03-01T10:00:00.1234567Z'           | type-mismatch v @1
          {'type':'string','format':'uuid'}           | 'x'                                      | constraint v @1
          {'type':'string','pattern':'^\\\\u00e9\\\\s$'}| 'é\\u00a0'; 'e '                       | constraint v @2
          {'type':'string','enum':['a']}              | 'a'; null; 'b'; 1                        | unexpected-null v @2; constraint v @3; type-mismatch v @4
          {'anyOf':[{'enum':['a']},{'type':'null'}]}  | 'a'; null                                | ``
          {'type':'array','items':{'type':'number'},'uniqueItems':true} | [1,2]; [1,1.0]         | constraint v @2
          {'type':'object','additionalProperties':{'type':'integer','maximum':1}} | {'k':2}      | constraint v.* @1
          {'properties':{'a':{'type':'integer'}},'required':['a']}      | {}; {'a':1,'b':null}   | missing-field v.a @1; unknown-field v.b @2
          {'properties':{'a':{'type':'integer'}},'if':{'required':['a']},'then':{'properties':{'a':{'minimum':5}}}} | {'a':1} | constraint v.a @1
          {'type':'string','pattern':'^(?!^[-+.]*$)[+-]?[0-9.]*$'} | '1.5'; '-'; 'x'              | constraint v @2,3
          {'type':'object','patternProperties':{'^a':{'type':'integer'}}} | {'a':null}           | unexpected-null v.* @1
          {'x-joist-type':'json','multipleOf':3}      | 1e999999999                              | constraint v @1
          """)
  void eachContractViolationIsReportedWithItsRuleAndLine(
      String schema, String values, String expected) {
    assertEquals(
        expected, findings(validate(schema, field(values.replace('\'', '"').split("; ")))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'array','prefixItems':[{'type':'integer','minimum':10}]}     | [10,1]; [1]; ['a']; [10,'a'] | constraint v[] @2; type-mismatch v[] @3; union v[] @4
          {'type':'object','patternProperties':{'^n':{'type':'integer','minimum':5}}} | {'n':7,'o':1,'p':null}; {'n':1} | constraint v.* @2
          {'type':'object','additionalProperties':{'type':'integer'},'unevaluatedProperties':false} | {'a':1}  | ``
          {'type':'array','unevaluatedItems':{'type':'string'}}                | ['a']; [42]                  | constraint v[] @2
          {'allOf':[{'properties':{'a':{'const':1}},'unevaluatedProperties':false},{'properties':{'b':{'const':1}}}]} | {'a':1}; {'b':1} | constraint v.b @2
          {'properties':{'a':{'const':1}}}                                     | {'a':1}; 7                   | union v @2
          {'$id':'a/','$ref':'#n','$defs':{'x':{'$id':'b/','$anchor':'n','type':'string'},'y':{'$anchor':'n','type':'integer'}}} | 1; 'a' | type-mismatch v @2
          {'$id':'a','$schema':'http://json-schema.org/draft-07/schema#','type':'array','unevaluatedItems':false} | [1] | unused-keyword v @1
          {'type':'string','format':'email'}                                   | 'a@corp.internal'; 'a@[IPv6:::1]'; 'a..b@x.io' | constraint v @3
          {'type':'string','format':'json-pointer'}                            | '/a#b'; '/~2'                | constraint v @2
          {'type':'string','format':'phone'}                                   | '555 0100'                   | ``
          """)
  void verdictsFollowJsonSchemaUnlessAColumnCannotHoldTheValue(
      String schema, String values, String expected) {
    assertEquals(
        expected, findings(validate(schema, field(values.replace('\'', '"').split("; ")))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer','minimum':0}                       | v   | double         | 1.5; null  | double
          {'anyOf':[{'type':'integer'},{'type':'null'}]}       | v   | decimal(4,1)   | 1.5        | decimal(4,1)
          {'oneOf':[{'type':'integer'},{'type':'null'}]}       | v   | double         | 1.5; null  | double
          {'type':'string','format':'date'}                    | v   | string         | 'soon'     | string
          {'type':'number'}                                    | v   | rounded-double | 0.1        | double
          {'type':'integer'}                                   | v   | int64          | null       | int64
          {'type':'integer'}                                   | v   | json           | 1; [true]  | json
          {'properties':{'a':{'type':'integer'}}}              | v   | map            | {'b':true} | map<boolean>
          {'properties':{'a':{'const':1}},'required':['a']}    | v.a | double         | {}         | struct<a: double>
          {'properties':{'a':{'type':'integer'}}}              | v.b | date           | {'a':1}    | struct<a: int64, b: date>
          {'type':'array'}                                     | v[] | int64          | [1]        | list<int64>
          """)
  void aRelaxedContractRecordsTheDeclaredType(
      String schema, String path, String type, String values, String expected) {
    Input input = json(field(values.replace('\'', '"').split("; ")));
    Result declared =
        Validator.builder()
            .contract(contract(schema))
            .type(FieldPath.parse(path), type)
            .build()
            .validate(input);
    Result again =
        Validator.builder()
            .contract(Contract.parse(contract(schema).relaxedBy(declared)))
            .build()
            .validate(input);
    assertEquals("", findings(again));
    assertEquals("struct<v: " + expected + ">", again.schema().orElseThrow().toString());
  }

  @Test
  void declaringATypeForAFieldAbsentFromTheInputIsAWarning() {
    assertEquals(
        "?unused-path w @1",
        findings(
            Validator.builder()
                .type(FieldPath.parse("w"), "double")
                .build()
                .validate(json(field("1")))));
  }

  @Test
  void anUnknownMetaschemaIsRefusedByName() {
    assertTrue(
        assertThrows(
                JoistException.class,
                () ->
                    contract("{'$id':'a','$schema':'https://example.invalid/s','type':'integer'}"))
            .getMessage()
            .contains("$schema is https://example.invalid/s"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':['integer','string']}                | v: v has no single type, as it takes a number or a string
          {}                                           | v: v has no single type, as it takes any type
          {'type':'int'}                               | v/type: unknown type 'int'
          {'$ref':'#'}                                 | v/$ref: the contract is recursive
          {'$ref':'#/$defs/gone'}                      | v/$ref: the reference #/$defs/gone points at nothing
          {'$ref':'classpath:draft/2020-12/schema'}    | v/$ref: the reference classpath:draft/2020-12/schema is not to a file
          {'type':'string','not':{'$ref':'https://example.invalid/s'}} | v/not/$ref: the reference https://example.invalid/s is not to a file
          {'type':'integer','minimum':'1'}             | v/minimum: this takes a number
          {'type':'string','pattern':'(a)\\\\1'}       | v/pattern: the pattern cannot be used
          {'type':'string','pattern':'((a{999}){999}){999}'} | v/pattern: the pattern cannot be used: it is too large
          {'type':'string','x-joist-type':'int64'}     | v: "x-joist-type": "int64" contradicts
          """)
  void theErrorForAnUnusableContractGivesItsJsonPointer(String schema, String message) {
    String actual =
        assertThrows(JoistException.class, () -> contract(schema).check(new byte[0])).getMessage();
    assertTrue(actual.startsWith("contract#/properties/" + message), actual);
  }

  @Test
  void noPatternHangsOrOverflowsTheStack() {
    String text = field("\"" + "ab".repeat(100_000) + "\"", "\"" + "a".repeat(100_000) + "!\"");
    assertEquals(
        "constraint v @2", findings(validate("{'type':'string','pattern':'^((a|b)*)*$'}", text)));
  }

  @Test
  void referencesReachFilesBesideTheContractAndNoOthers() throws IOException {
    write("outside.json", "{'type':'string'}");
    write(
        "c/parts/zip.json",
        "{'$ref':'#/$defs/zip','$defs':{'zip':{'type':'string','maxLength':5}}}");
    Contract contract =
        Contract.read(write("c/main.json", "{'properties':{'v':{'$ref':'parts/zip.json'}}}"));
    assertEquals(
        "constraint v @1",
        findings(
            Validator.builder().contract(contract).build().validate(json(field("\"123456\"")))));
    assertThrows(
        JoistException.class,
        () ->
            Contract.read(write("c/main.json", "{'properties':{'v':{'$ref':'../outside.json'}}}")));
  }

  @Test
  void nullDensityJudgesDeclaredFieldsOnlyOnRequest() {
    Validator.Builder validator =
        Validator.builder().contract(contract("{'type':['integer','null']}"));
    assertEquals("", findings(validator.build().validate(json(field("null")))));
    assertEquals(
        "null-density v @1",
        findings(validator.maxNullDensity(0.9).build().validate(json(field("null")))));
  }

  @Test
  void fieldsWithoutADeclaredTypeAreStillInferred() {
    Validator validator =
        Validator.builder()
            .type(FieldPath.parse("o.code"), "string")
            .type(FieldPath.parse("o.later"), "int64")
            .type(FieldPath.parse("m"), "map")
            .build();
    Result result =
        validator.validate(
            json("{\"a\":1,\"o\":{\"n\":1,\"code\":\"2026-03-01\"},\"m\":{\"k\":0.5}}"));
    assertEquals(
        "struct<a: int64, o: struct<n: int64, code: string, later: int64>, m: map<double>>",
        result.schema().orElseThrow().toString());
  }

  @Test
  void aDeclaredTypeKeepsTheContractsConstraints() {
    Validator validator =
        Validator.builder()
            .contract(contract("{'type':'number','minimum':0}"))
            .type(FieldPath.parse("v"), "decimal(5,2)")
            .build();
    assertEquals("constraint v @1", findings(validator.validate(json(field("-1.5", "null")))));
  }

  @Test
  void relaxingEditsPatternPropertiesButNotFieldsThatReferToThem() {
    Contract old =
        Contract.parse(
            "{'properties':{'a':{'type':'object','patternProperties':{'':{'type':'integer'}}},'b':{'$ref':'#/properties/a'}}}"
                .replace('\'', '"'));
    Contract relaxed =
        Contract.parse(
            old.relaxedBy(
                Validator.builder()
                    .contract(old)
                    .allow("unexpected-null")
                    .build()
                    .validate(json("{\"a\":{\"k\":null}}"))));
    assertEquals(
        "unexpected-null b.* @1",
        findings(
            Validator.builder()
                .contract(relaxed)
                .build()
                .validate(json("{\"a\":{\"k\":null},\"b\":{\"k\":null}}"))));
  }

  @Test
  void relaxingChangesOnlyWhatWasSeenAndLeavesSharedDefinitionsAlone() {
    Contract old =
        Contract.parse(
            """
            {"properties": {"home": {"$ref": "#/$defs/place"}, "work": {"$ref": "#/$defs/place"},
                            "kind": {"type": "string", "enum": ["a"], "description": "kept"}},
             "$defs": {"place": {"type": "object", "properties": {"zip": {"type": "integer"}}, "required": ["zip"]}}}
            """);
    Input input = json("{\"home\":{\"city\":\"Oslo\"},\"kind\":null}\n{\"home\":null}");
    String relaxed =
        old.relaxedBy(
            Validator.builder().contract(old).profile(Profile.LENIENT).build().validate(input));

    assertTrue(relaxed.contains("\"description\": \"kept\""));
    assertEquals(
        List.of(
            "home: it now takes null",
            "home.zip: it is no longer required",
            "home.city: it is added, as an optional string",
            "kind: it now takes null",
            "kind: enum [\"a\"] becomes enum [\"a\", null]"),
        old.changesTo(Contract.parse(relaxed)).stream()
            .map(change -> change.path() + ": " + change.description())
            .toList());
    assertEquals(
        "",
        findings(Validator.builder().contract(Contract.parse(relaxed)).build().validate(input)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                      | {'type':['integer','null']}              | compatible | breaking
          {'type':'integer'}                      | {'type':'number'}                        | breaking   | breaking
          {'type':'integer','minimum':1}          | {'type':'integer'}                       | compatible | breaking
          {'type':'number','exclusiveMinimum':1}  | {'type':'number','minimum':1}            | compatible | breaking
          {'type':'string','maxLength':5}         | {'type':'string','maxLength':9}          | compatible | breaking
          {'type':'integer','multipleOf':4}       | {'type':'integer','multipleOf':2}        | compatible | breaking
          {'enum':['a']}                          | {'enum':['b','a']}                       | compatible | breaking
          {'enum':['a']}                          | {'type':'string','maxLength':1}          | compatible | breaking
          {'type':'string','pattern':'a'}         | {'type':'string','pattern':'a?'}         | breaking   | breaking
          {'type':'number'}                       | {'type':'number','x-joist-type':'rounded-double'} | compatible | breaking
          {'type':'string','title':'a'}           | {'type':'string','title':'b'}            | same       | same
          {'properties':{'a':{'const':1}}}        | {'properties':{'a':{'const':1},'b':{'const':1}}} | compatible | breaking
          """)
  void aChangeIsCompatibleOnlyIfEveryOldRecordStillPasses(
      String first, String second, String forwards, String backwards) {
    assertEquals(
        List.of(forwards, backwards), List.of(verdict(first, second), verdict(second, first)));
  }

  private static String verdict(String old, String later) {
    List<Change> changes = contract(old).changesTo(contract(later));
    return changes.isEmpty()
        ? "same"
        : changes.stream().anyMatch(Change::breaking) ? "breaking" : "compatible";
  }

  private static Contract contract(String schemaOfV) {
    return Contract.parse(("{'properties':{'v':" + schemaOfV + "}}").replace('\'', '"'));
  }

  private static Result validate(String schemaOfV, String text) {
    return Validator.builder().contract(contract(schemaOfV)).build().validate(json(text));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text.replace('\'', '"'));
  }
}
