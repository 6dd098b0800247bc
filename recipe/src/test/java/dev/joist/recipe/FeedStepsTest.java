package dev.joist.recipe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the steps for change streams. Single quotes in JSON stand for double quotes. */
class FeedStepsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
      lift a → {'x':1,'a':{'b':2,'c':{'d':3}},'y':4} → {'x':1,'b':2,'c':{'d':3},'y':4}
      lift a → {'a':{'a':1}} → {'a':1}
      lift a → {'a':null,'x':1}{'a':{},'x':2}{'x':3} → {'x':1}{'x':2}{'x':3}
      lift l[].a → {'l':[{'a':{'b':1}},{'c':2}]} → {'l':[{'b':1},{'c':2}]}
      untag debezium → {'op':'c','before':null,'after':{'id':1},'source':{'lsn':5,'xmin':null}} → {'id':1,'__deleted':false,'__source':{'lsn':5}}
      untag debezium → {'op':'d','before':{'id':1},'after':null} null {'schema':null,'payload':null} → {'id':1,'__deleted':true}
      untag debezium → {'payload':{'op':'r','after':{'payload':1}}} → {'payload':1,'__deleted':false}
      untag debezium → {'op':'u','before':{'t':'long'},'after':{'t':'__debezium_unavailable_value'}} → {'t':'long','__deleted':false}
      untag debezium value → {'k':1,'value':{'op':'c','after':{'id':1}}}{'k':1,'value':null} → {'k':1,'value':{'id':1,'__deleted':false}}
      """)
  void eachStepReshapesRecordsAsExpected(String step, String input, String expected) {
    assertEquals(expected, reshape(step, input));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
      'name':'io.debezium.time.Date' → -1 → '1969-12-31' → date
      'name':'org.apache.kafka.connect.data.Date' → 20513 → '2026-03-01' → date
      'name':'io.debezium.time.IsoDate' → '2026-03-01Z' → '2026-03-01' → date
      'name':'io.debezium.time.Timestamp' → 1500 → '1970-01-01T00:00:01.500' → local-timestamp
      'name':'org.apache.kafka.connect.data.Timestamp' → -1 → '1969-12-31T23:59:59.999' → local-timestamp
      'name':'io.debezium.time.MicroTimestamp' → 1000001 → '1970-01-01T00:00:01.000001' → local-timestamp
      'name':'io.debezium.time.NanoTimestamp' → 1000000100 → '1970-01-01T00:00:01.000000100' → local-timestamp-nanos
      'name':'io.debezium.time.ZonedTimestamp' → '2026-03-01T10:00:00Z' → '2026-03-01T10:00:00Z' → timestamp
      'name':'io.debezium.time.MicroTimestamp' → null → null → local-timestamp
      'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2','connect.decimal.precision':'10'} → 'BOI=' → 12.50 → decimal(10,2)
      'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'} → '/w==' → -0.01 → decimal(38,2)
      'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'1','connect.decimal.precision':'3'} → 1.5 → 1.5 → decimal(3,1)
      'name':'io.debezium.data.VariableScaleDecimal' → {'scale':1,'value':'Dw=='} → 1.5 → double
      'type':'int64','name':'io.debezium.time.MicroTime' → 5 → 5 → int64
      'type':'int32','name':'io.debezium.time.Year' → 2026 → 2026 → int64
      'type':'string' → '2026-03-01' → '2026-03-01' → string
      'type':'double' → 1 → 1 → double
      """)
  void aSchemaGivesEachValueItsType(String schema, String value, String expected, String type) {
    assertEquals(
        "{'v':" + expected + ",'__deleted':false}",
        reshape("untag debezium", event(schema, value)));
    Result result =
        Validator.builder()
            .profile(Profile.LENIENT)
            .build()
            .validate(Recipe.parse("untag debezium").applyTo(json(event(schema, value))));
    assertEquals(type, result.schema().orElseThrow().fields().get(0).type().label());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
      lift a → {'a':{'b':1},'b':2} → would replace b with a.b
      lift a → {'a':5} → object
      untag debezium → {'op':'t'} → truncated
      untag debezium → {'id':1} → no change event
      untag debezium → {'op':'d','before':null} → replica identity
      untag debezium → {'op':'c','after':{'__deleted':1}} → would replace the column __deleted
      untag debezium → {'op':'u','after':{'t':'__debezium_unavailable_value'}} → unavailable
      untag debezium → {'op':'u','before':{'t':null},'after':{'t':['__debezium_unavailable_value']}} → unavailable
      untag debezium → {'op':'u','after':{'t':'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=='}} → unavailable
      """)
  void whatNoRowCanSayIsAnError(String step, String input, String cause) {
    assertFails(step, input, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
      'name':'io.debezium.time.NanoTimestamp' → 9223372036854775807 → infinite
      'name':'io.debezium.time.MicroTimestamp' → 9223372036825200000 → infinite
      'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'} → '!' → base64
      'name':'org.apache.kafka.connect.data.Decimal' → 'AQ==' → no scale
      """)
  void aValueThatDoesNotFitItsSchemaIsAnError(String schema, String value, String cause) {
    assertFails("untag debezium", event(schema, value), cause);
  }

  @Test
  void aTombstoneIsCountedButOtherDamageIsStillAnError() {
    Result result = validate("untag debezium", "{'op':'c','after':{'id':1}}\nnull\n");
    assertEquals(List.of(true, 2L, 1L), List.of(result.ok(), result.records(), result.filtered()));
    assertFalse(validate("untag debezium", "{'op':'c','after':{'id':1}}\n5\n").ok());
    assertFalse(validate("where true", "{'id':1}\nnull\n").ok());
  }

  private static String event(String schema, String value) {
    return "{'schema':{'fields':[{'field':'after','fields':[{'field':'v',"
        + schema
        + "}]}]},'payload':{'op':'c','after':{'v':"
        + value
        + "}}}";
  }

  private static void assertFails(String step, String input, String cause) {
    Finding error = validate(step, input).errors().get(0);
    assertEquals("recipe", error.rule());
    assertTrue(error.message().contains(cause), error.message());
  }

  private static Result validate(String step, String input) {
    return Validator.strict().validate(Recipe.parse(step).applyTo(json(input)));
  }

  private static Input json(String text) {
    return Samples.json(text.replace('\'', '"'));
  }

  private static String reshape(String steps, String input) {
    return ExportStepsTest.reshape(steps, input).replace("\n", "");
  }
}
