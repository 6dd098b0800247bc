package dev.joist.validator.internal.constraint;

import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Tape;
import dev.joist.shaded.tools.jackson.databind.JsonNode;
import dev.joist.shaded.tools.jackson.databind.node.ArrayNode;
import dev.joist.shaded.tools.jackson.databind.node.JsonNodeFactory;
import dev.joist.shaded.tools.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/**
 * Builds the Jackson trees that json-schema-validator checks. Equal numbers, such as 1 and 1.0,
 * become equal nodes.
 */
public final class JsonTrees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private JsonTrees() {}

  /**
   * Returns whether a number's exponent is between -999 and 999, so that exact arithmetic on it is
   * quick. Arithmetic on 1e999999999 would in effect never finish.
   */
  public static boolean isTractable(String number) {
    return !number.matches(".*[eE][-+]?0*[1-9]\\d{3,}");
  }

  /** Returns the tree for a value that was read from a JSON Schema file. */
  static JsonNode of(Object value) {
    if (value instanceof Map<?, ?> members) {
      ObjectNode object = NODES.objectNode();
      members.forEach((key, member) -> object.set((String) key, of(member)));
      return object;
    }
    if (value instanceof List<?> elements) {
      return NODES.arrayNode().addAll(elements.stream().map(JsonTrees::of).toList());
    }
    if (value instanceof JsonFile.Numeral number) {
      return number(number.text());
    }
    return value instanceof String text
        ? NODES.stringNode(text)
        : value instanceof Boolean truth ? NODES.booleanNode(truth) : NODES.nullNode();
  }

  /**
   * Returns the tree for a value from the input. The tape is the flat list of parsed JSON tokens,
   * and {@code token} is the index of the value's first token.
   */
  static JsonNode of(Tape tape, int token) {
    return switch (tape.kind(token)) {
      case NULL -> NODES.nullNode();
      case BOOLEAN -> NODES.booleanNode(tape.tag(token) == Tape.TRUE);
      case NUMBER ->
          tape.tag(token) == Tape.INTEGER
              ? NODES.numberNode(tape.integer(token))
              : number(tape.text(token));
      case STRING -> NODES.stringNode(tape.text(token));
      case OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (int child = token + 1; child < tape.next(token); child = tape.next(child)) {
          object.set(tape.slot(child).name(), of(tape, child));
        }
        yield object;
      }
      case LIST -> {
        ArrayNode list = NODES.arrayNode();
        for (int child = token + 1; child < tape.next(token); child = tape.next(child)) {
          list.add(of(tape, child));
        }
        yield list;
      }
    };
  }

  private static JsonNode number(String text) {
    boolean plain = text.indexOf('e') < 0 && text.indexOf('E') < 0;
    if (!Character.isDigit(text.charAt(text.length() - 1)) || (!plain && !isTractable(text))) {
      throw new ArithmeticException("a number is too large");
    }
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    if (value.scale() > 0) {
      return NODES.numberNode(value);
    }
    BigInteger whole = value.toBigInteger();
    return whole.bitLength() < Long.SIZE
        ? NODES.numberNode(whole.longValue())
        : NODES.numberNode(whole);
  }
}
