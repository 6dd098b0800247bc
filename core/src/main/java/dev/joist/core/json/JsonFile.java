package dev.joist.core.json;

import dev.joist.core.parse.SyntaxErrors;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.JsonToken;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.StreamReadFeature;
import dev.joist.shaded.tools.jackson.core.TokenStreamLocation;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses a small JSON file that configures a run, such as a contract (a JSON Schema). The result is
 * a tree of ordered maps, lists, strings, booleans, {@link Numeral}s and {@link #NULL}, which
 * {@link JsonDocument} can print again.
 */
public final class JsonFile {
  /** JSON's null. */
  public static final Object NULL = Null.NULL;

  private enum Null {
    NULL;

    @Override
    public String toString() {
      return "null";
    }
  }

  /** A JSON number, kept as the text that the file has for it, such as {@code 1.50}. */
  public record Numeral(String text) implements Serializable {
    public BigDecimal value() {
      return new BigDecimal(text);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private JsonFile() {}

  /**
   * Parses a JSON file that holds exactly one value.
   *
   * @param name the file's name in error messages
   * @param refusal creates the exception to throw if the JSON is not valid; it receives a message
   *     that includes the position of the error
   */
  public static Object parse(String name, byte[] json, Function<String, RuntimeException> refusal) {
    JsonFactory factory =
        JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), json)) {
      if (parser.nextToken() == null) {
        throw refusal.apply(name + ": the file is empty");
      }
      Object document = value(parser);
      if (parser.nextToken() != null) {
        throw refusal.apply(
            name
                + ":"
                + parser.currentTokenLocation().getLineNr()
                + ": a second value follows the first");
      }
      return document;
    } catch (JacksonException e) {
      String place =
          e.getLocation() == null
              ? ""
              : ":" + e.getLocation().getLineNr() + ":" + e.getLocation().getColumnNr();
      throw refusal.apply(
          name + place + ": not valid JSON: " + SyntaxErrors.cause(e.getOriginalMessage()));
    }
  }

  /**
   * Returns the line and column of the object key that a JSON pointer such as {@code
   * /properties/id} names, or {@link TokenStreamLocation#NA} if there is no such key. The JSON must
   * be valid.
   */
  public static TokenStreamLocation locate(byte[] json, String pointer) {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken() == JsonToken.PROPERTY_NAME
            && parser.streamReadContext().pathAsPointer().toString().equals(pointer)) {
          return parser.currentTokenLocation();
        }
      }
      return TokenStreamLocation.NA;
    }
  }

  /** Returns a parsed value as a mutable map if the value is a JSON object, or else empty. */
  @SuppressWarnings("unchecked") // Only this class makes the maps of a document.
  public static Optional<Map<String, Object>> asObject(@Nullable Object value) {
    return value instanceof Map ? Optional.of((Map<String, Object>) value) : Optional.empty();
  }

  /** Returns the elements of a JSON array, or an empty list for any other value. */
  public static List<Object> elements(@Nullable Object value) {
    return value instanceof List<?> list ? List.copyOf(list) : List.of();
  }

  private static Object value(JsonParser parser) {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Object> object = new LinkedHashMap<>();
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        parser.nextToken();
        object.put(key, value(parser));
      }
      return object;
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(value(parser));
      }
      return list;
    }
    if (parser.currentToken().isBoolean()) {
      return parser.getBooleanValue();
    }
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return NULL;
    }
    return parser.currentToken().isNumeric() ? new Numeral(parser.getString()) : parser.getString();
  }
}
