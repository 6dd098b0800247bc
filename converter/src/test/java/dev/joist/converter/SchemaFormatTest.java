package dev.joist.converter;

import static dev.joist.inference.testing.Samples.json;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import org.junit.jupiter.api.Test;

class SchemaFormatTest {
  private static final Result RESULT =
      Validator.strict()
          .validate(
              json(
                  """
                  {"id": 1, "at": "2026-03-01 10:00:00Z", "os name": null, "tags": ["a"]}
                  {"id": 18446744073709551615, "os name": "2026-03-01", "tags": []}
                  """));

  @Test
  void jsonSchemaSaysWhatIsRequiredNullableAndExact() {
    assertEquals(
        """
        {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{\
        "id":{"type":"number","x-joist-type":"decimal(38,0)"},\
        "at":{"type":"string","x-joist-type":"timestamp"},\
        "os name":{"type":["string","null"],"format":"date"},\
        "tags":{"type":"array","items":{"type":"string"}}},\
        "required":["id","os name","tags"],"additionalProperties":false}\
        """,
        SchemaFormat.JSON_SCHEMA.render(RESULT).replaceAll("\n *|(?<=[:,]) ", ""));
  }

  @Test
  void theTableHasPresenceAndNullShare() {
    assertEquals(
        """
        field      type           present    null
        id         decimal(38,0)     100%      0%
        at         timestamp          50%      0%
        "os name"  date              100%     50%
        tags       list              100%      0%
        tags[]     string            100%      0%
        """,
        SchemaFormat.TABLE.render(RESULT));
  }

  @Test
  void parquetIsTheMessageType() {
    assertEquals(
        """
        message schema {
          optional fixed_len_byte_array(16) id (DECIMAL(38,0));
          optional int64 at (TIMESTAMP(MICROS,true));
          optional int32 "os name" (DATE);
          optional group tags (LIST) {
            repeated group list {
              optional binary element (STRING);
            }
          }
        }
        """,
        SchemaFormat.PARQUET.render(RESULT));
  }
}
