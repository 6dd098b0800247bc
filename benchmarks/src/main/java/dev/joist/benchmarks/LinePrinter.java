package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Prints a workload's records as lines of JSON. In "loose" mode it adds spaces, escapes all
 * non-ASCII characters and shuffles the keys.
 */
final class LinePrinter {
  private final Workload workload;
  private final boolean loose;
  private final boolean spaced;
  private final Vocabulary vocabulary = new Vocabulary();
  private final Random keyOrder = new Random(2);
  private final StringBuilder line = new StringBuilder();
  private long next;

  LinePrinter(Workload workload, boolean loose) {
    this.workload = workload;
    this.loose = loose;
    spaced = loose || Workload.LIFELIKE.contains(workload);
  }

  byte[] nextLine() {
    line.setLength(0);
    value(workload.record(vocabulary, next++));
    return line.append('\n').toString().getBytes(UTF_8);
  }

  private void value(Object value) {
    if (value instanceof Map<?, ?> object) {
      List<Object> members = new ArrayList<>(object.entrySet());
      if (loose) {
        Collections.shuffle(members, keyOrder);
      }
      sequence('{', members, '}');
    } else if (value instanceof List<?> list) {
      sequence('[', list, ']');
    } else if (value instanceof Map.Entry<?, ?> member) {
      value(member.getKey());
      line.append(spaced ? ": " : ":");
      value(member.getValue());
    } else if (value instanceof String text) {
      string(text);
    } else {
      line.append(value.equals(Workload.NULL) ? "null" : value);
    }
  }

  private void sequence(char opening, List<?> items, char closing) {
    line.append(opening);
    for (int i = 0; i < items.size(); i++) {
      line.append(i == 0 ? "" : spaced ? ", " : ",");
      value(items.get(i));
    }
    line.append(closing);
  }

  private void string(String text) {
    line.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\n') {
        line.append(c == '"' ? "\\\"" : "\\n");
      } else if (loose && c > '~') {
        line.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        line.append(c);
      }
    }
    line.append('"');
  }
}
