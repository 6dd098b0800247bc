package dev.joist.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the steps and functions that clean up database exports. In the test tables, ~ is a line
 * break, and single quotes in JSON stand for double quotes.
 */
class ExportStepsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          omit empty a, b, c, d, e, f → {'a':[],'b':{},'c':'','d':null,'e':0,'f':[[]]} → {'d':null,'e':0,'f':[[]]}
          omit empty a, a.b → {'a':{'b':[]},'z':1} → {'z':1}
          omit empty ** → {'a':{'b':{'c':''}},'l':[{'x':[]},[]]} → {'l':[{},[]]}
          omit nulls a.** → {'a':{'b':[{'c':null},null]},'d':null} → {'a':{'b':[{},null]},'d':null}
          drop **.u.p → {'u':[{'p':1,'q':2}],'p':3,'x':{'u':{'p':{'u':1}}}} → {'u':[{'q':2}],'p':3,'x':{'u':{}}}
          cast **.n[] as int64 → {'n':['1'],'a':{'n':['.5e1',null]}} → {'n':[1],'a':{'n':[5,null]}}
          cast l[] as decimal(4,2) → {'l':['-1.5',2,1e-2,'+007.100']} → {'l':[-1.50,2.00,0.01,7.10]}
          cast l[] as timestamp → {'l':['2026-07-01 14:00:00.5+02']} → {'l':['2026-07-01T12:00:00.500Z']}
          parse l[] → {'l':[' {\\'a\\':[1e400,\\'é\\']} ','1.0','null',5,{}]} → {'l':[{'a':[1e400,'é']},1.0,null,5,{}]}
          untag mongo → {'a':{'$oid':'0f'},'b':{'$numberInt':'1'},'c':{'$numberDouble':'1'},'d':{'$numberDecimal':'1.10E+400'}} → {'a':'0f','b':1,'c':1.0,'d':1.10E+400}
          untag mongo l → {'l':[{'$date':'2026-07-01T05:00:00-0700'},{'$date':{'$numberLong':'-1'}},{'$date':1}]} → {'l':['2026-07-01T12:00:00Z','1969-12-31T23:59:59.999Z','1970-01-01T00:00:00.001Z']}
          untag mongo → {'a':{'$binary':{'base64':'AQ==','subType':'00'}},'b':{'$binary':'AAAAAAAAAAAAAAAAAAAAAQ==','$type':'4'}} → {'a':'AQ==','b':'00000000-0000-0000-0000-000000000001'}
          untag mongo → {'a':{'$symbol':'s'},'b':{'$code':'f'},'c':{'$undefined':true},'d':{'$ref':'c','$id':{'$oid':'1'}}} → {'a':'s','b':'f','c':null,'d':{'$ref':'c','$id':'1'}}
          untag mongo → {'l':[{'$numberDouble':'NaN'},{'$date':{'$numberLong':'9223372036854775807'}},{'$minKey':1},{'$timestamp':{'t':1,'i':2}}]} →
          untag mongo → {'l':[{'$code':'f','$scope':{'n':{'$numberInt':'1'}}},{'$binary':{'base64':'AQ==','subType':'80'}},{'$oid':'1','x':2}]} →
          untag dynamodb → {'Item':{'a':{'NS':['1','.5']},'b':{'NULL':true},'c':{'B':'AQ=='},'d':{'BS':['AQ==']}}} → {'Item':{'a':[1,0.5],'b':null,'c':'AQ==','d':['AQ==']}}
          untag dynamodb i[] → {'i':[{'M':{'M':{'S':{'S':'x'}}}},{'L':[{'BOOL':false}]},{'a':{'N':'x'}}]} → {'i':[{'M':{'S':'x'}},[false],{'a':{'N':'x'}}]}
          """)
  void eachExportStepReshapesRecordsAsExpected(String steps, String input, String expected) {
    assertEquals(expected == null ? input : expected, reshape(steps, input));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          nullif(1, 1.0) → null
          nullif(4, '') → 4
          nullif('a', gone) → 'a'
          split('a..b.', '.') → ['a','','b','']
          split('', ',') → ['']
          split('🙂b', '') → ['🙂','b']
          substring('🙂bcd', 2) → 'bcd'
          substring('hello', 0, 2) → 'h'
          substring('hello', -2, 9223372036854775807) → 'lo'
          substring('hello', 9) → ''
          replace('a.b.', '.', '$0') → 'a$0b$0'
          replace('ab', '', 'x') → 'ab'
          sha256('é') → '4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c'
          from_micros(-1) → '1969-12-31T23:59:59.999999Z'
          from_nanos(1000000001) → '1970-01-01T00:00:01.000000001Z'
          from_days(-1) → '1969-12-31'
          source_file() || source_line() → 'in.json2'
          """)
  void eachFunctionReturnsTheExpectedValue(String expression, String expected) {
    assertEquals(
        expected.equals("null") ? "{}" : "{'v':" + expected + "}",
        reshape("set v = " + expression, "\n{}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          cast v as decimal(4,2) → '0.125' → a greater scale
          cast v as decimal(4,2) → 100 → more digits before the point
          cast v as decimal(4,2) → '' → omit empty
          cast v as date → '2026-07-01T00:00:00+02:00' → to_date
          cast v as timestamp → '2026-07-01T00:00:00' → it has no offset
          cast v as timestamp → '2026-07-01T00:00:00.0000001Z' → timestamp-nanos keeps nine digits
          cast v as timestamp → 5 → from_millis
          parse v → 'hunter2' → a word without quotes
          parse v → '1 2' → more text follows
          parse v → '{\\'a\\':1,\\'a\\':2}' → a key twice
          parse v → '[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]' → nests deeper
          set v = from_days(v) → 3000000 → outside the years
          set v = from_nanos(v) → 0.5 → finer than nanoseconds
          set v = substring('a', 1, v) → -1 → not negative
          """)
  void aFailedConversionGivesItsCauseWithoutQuotingTheValue(
      String step, String value, String cause) {
    Result result =
        Validator.strict()
            .validate(
                Recipe.parse(step).applyTo(Samples.json(Samples.field(value.replace('\'', '"')))));
    assertEquals("recipe v @1", Samples.findings(result));
    assertTrue(
        result.findings().get(0).message().contains(cause), result.findings().get(0).message());
    assertFalse(result.toString().contains("hunter2"));
  }

  @Test
  void aMisspeltDropAtAnyDepthIsAnError() {
    Result result =
        Validator.strict()
            .validate(
                Recipe.parse("drop **.pasword")
                    .applyTo(Samples.json("{\"l\":[{\"password\":1}]}")));
    assertEquals("unused-path **.pasword @1", Samples.findings(result));
    assertTrue(result.findings().get(0).fix().startsWith("write drop **.password"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"select **.a", "wrap a.**.b", "set a = **.b"})
  void selectWrapAndSetRefuseTheAnyDepthWildcard(String step) {
    assertTrue(
        assertThrows(JoistException.class, () -> Recipe.parse(step))
            .getMessage()
            .endsWith("take a path with **"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          {'i':1,'a':[],'b':{}}{'b':null} → omit nulls b~omit empty a, b
          {'o':{'x':1}}{'o':[]} → omit empty o
          {'a':[]} → cast a as json
          """)
  void suggestOmitsEmptyFieldsUnlessNoFieldWouldRemain(String input, String steps) {
    String recipe = Suggestion.of(Samples.json(input.replace('\'', '"'))).recipe().orElseThrow();
    assertEquals(
        steps, recipe.lines().filter(line -> line.matches("[^#].*")).collect(joining("~")));
  }

  static String reshape(String steps, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Result result = Recipe.parse(steps).reshape(Samples.json(input.replace('\'', '"')), out);
    assertTrue(result.ok(), result.findings().toString());
    return out.toString(UTF_8).strip().replace('"', '\'');
  }
}
