package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonGenerator;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.ObjectWriteContext;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonWriteFeature;
import java.io.StringWriter;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A flat JSON object, as the details of a ledger's row are. Each value is kept as its text. */
record LedgerLine(Map<String, String> values) {
  /**
   * Escapes all non-ASCII characters, so that even a name with an unpaired surrogate is preserved.
   */
  static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  /**
   * Returns the JSON object with these alternating keys and values. A value is a string or a
   * number.
   */
  static String print(Object... members) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      out.writeStartObject();
      for (int i = 0; i < members.length; i += 2) {
        out.writeName((String) members[i]);
        if (members[i + 1] instanceof String value) {
          out.writeString(value);
        } else {
          out.writeNumber(((Number) members[i + 1]).longValue());
        }
      }
      out.writeEndObject();
    }
    return text.toString();
  }

  static LedgerLine of(LedgerRow row) {
    return parse(row.details(), "a row of it");
  }

  /** Parses an object. {@code what} names the text in the message of a {@link DamagedLedger}. */
  static LedgerLine parse(String json, String what) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
      parser.nextToken();
      return read(parser);
    } catch (JacksonException e) {
      throw new DamagedLedger(what + " is damaged");
    }
  }

  /** Reads the object whose start is the parser's current token. Nested values are passed over. */
  static LedgerLine read(JsonParser parser) {
    Map<String, String> values = new HashMap<>();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      values.put(key, parser.getString());
      parser.skipChildren();
    }
    return new LedgerLine(values);
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  String text(String key) {
    return value(key, text -> text);
  }

  long number(String key) {
    return value(key, Long::valueOf);
  }

  <T> T value(String key, Function<String, T> parser) {
    try {
      return parser.apply(
          Optional.ofNullable(values.get(key)).orElseThrow(IllegalArgumentException::new));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new DamagedLedger("it is damaged, since an entry has no valid " + key);
    }
  }
}
