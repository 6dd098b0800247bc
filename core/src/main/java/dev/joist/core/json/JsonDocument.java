package dev.joist.core.json;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Quoting;
import dev.joist.shaded.tools.jackson.core.JsonGenerator;
import dev.joist.shaded.tools.jackson.core.ObjectWriteContext;
import dev.joist.shaded.tools.jackson.core.PrettyPrinter;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonWriteFeature;
import dev.joist.shaded.tools.jackson.core.util.DefaultIndenter;
import dev.joist.shaded.tools.jackson.core.util.DefaultPrettyPrinter;
import dev.joist.shaded.tools.jackson.core.util.Separators;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints maps, lists and scalars as indented JSON. Control characters and invisible characters in
 * strings are escaped, so the text is safe to show in a terminal.
 */
public final class JsonDocument {
  private static final int LONGEST_LIST_IN_LINE = 3;
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");

  private static final ObjectWriteContext INDENTED =
      new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
          return new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                      .withObjectEmptySeparator("")
                      .withArrayEmptySeparator(""))
              .withObjectIndenter(INDENT)
              .withArrayIndenter(INDENT);
        }
      };

  private JsonDocument() {}

  /**
   * Builds a map from alternating keys and values, as in {@code object("a", 1, "b", 2)}. The map
   * keeps the keys in the order given.
   */
  public static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }

  /** Returns the document as indented JSON that ends in a line break. */
  public static String print(Object document) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(INDENTED, text)) {
      write(document, out);
    }
    // Escape the unprintable characters in strings. Do so line by line, so that the line breaks of
    // the layout are not escaped too. Jackson has already escaped any line breaks inside strings.
    return text.toString().lines().map(Quoting::printable).collect(joining("\n", "", "\n"));
  }

  /** Returns a value as JSON text on one line. */
  public static String printInLine(Object value) {
    return inLine(print(value));
  }

  /** Puts a document that {@link #print} returned on one line. */
  public static String inLine(String printed) {
    return printed.replaceAll(",\n *", ", ").replaceAll("\n *", "");
  }

  private static void write(@Nullable Object value, JsonGenerator out) {
    if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      object.forEach((key, member) -> write(member, out.writeName(String.valueOf(key))));
      out.writeEndObject();
    } else if (value instanceof List<?> list && fitsInLine(list)) {
      out.writeRawValue(
          list.stream().map(JsonDocument::printInLine).collect(joining(", ", "[", "]")));
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      list.forEach(element -> write(element, out));
      out.writeEndArray();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else {
      // Numbers, booleans and null print as their own text, so a parsed 1.50 stays 1.50.
      out.writeRawValue(String.valueOf(value));
    }
  }

  private static boolean fitsInLine(List<?> list) {
    return list.size() <= LONGEST_LIST_IN_LINE && list.stream().noneMatch(Map.class::isInstance);
  }
}
