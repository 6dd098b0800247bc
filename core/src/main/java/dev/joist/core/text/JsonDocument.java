package dev.joist.core.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints maps, lists and scalars as indented JSON whose strings are safe to show. */
public final class JsonDocument {
  private final StringBuilder out = new StringBuilder();

  private JsonDocument() {}

  /** Returns an object with these alternating keys and values, which keeps its order. */
  public static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }

  /** Returns the document, ending in a line break. */
  public static String print(Object document) {
    JsonDocument printer = new JsonDocument();
    printer.value(document, "\n");
    return printer.out.append('\n').toString();
  }

  /** Returns a value on one line. */
  public static String printInLine(Object value) {
    return print(value).replaceAll(",\n *", ", ").replaceAll("\n *", "");
  }

  private void value(@Nullable Object value, String margin) {
    if (value instanceof Map<?, ?> object) {
      members(object, margin);
    } else if (value instanceof List<?> list) {
      elements(list, margin);
    } else {
      out.append(value instanceof String text ? Quoting.json(text) : String.valueOf(value));
    }
  }

  private void members(Map<?, ?> object, String margin) {
    String separator = "";
    out.append('{');
    for (Map.Entry<?, ?> member : object.entrySet()) {
      out.append(separator).append(margin).append("  ");
      out.append(Quoting.json(String.valueOf(member.getKey()))).append(": ");
      value(member.getValue(), margin + "  ");
      separator = ",";
    }
    out.append(object.isEmpty() ? "" : margin).append('}');
  }

  private void elements(List<?> list, String margin) {
    boolean oneLine = list.size() <= 3 && list.stream().noneMatch(Map.class::isInstance);
    String separator = "";
    out.append('[');
    for (Object element : list) {
      out.append(separator).append(oneLine ? "" : margin + "  ");
      value(element, margin + "  ");
      separator = oneLine ? ", " : ",";
    }
    out.append(oneLine ? "" : margin).append(']');
  }
}
