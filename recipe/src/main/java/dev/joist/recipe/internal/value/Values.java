package dev.joist.recipe.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.Kind;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.LenientTimestamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks and unwraps values for recipe steps and functions. Given a value of the wrong JSON type, a
 * method throws a {@link StepFailure}. Its message names the {@code operation}, such as "round",
 * that needed the value.
 */
public final class Values {
  private Values() {}

  public static Numeric number(Value value, String operation) {
    return (Numeric) expect(Kind.NUMBER, value, operation);
  }

  public static long integer(Value value, String operation) {
    return number(value, operation)
        .toLong()
        .orElseThrow(() -> new StepFailure(operation + " needs a whole number", value));
  }

  public static String text(Value value, String operation) {
    return ((Value.Text) expect(Kind.STRING, value, operation)).text();
  }

  public static boolean truth(Value value, String operation) {
    return expect(Kind.BOOLEAN, value, operation) == Constant.TRUE;
  }

  public static List<Value> list(Value value, String operation) {
    return ((ListValue) expect(Kind.LIST, value, operation)).elements();
  }

  public static ObjectValue object(Value value, String operation) {
    return (ObjectValue) expect(Kind.OBJECT, value, operation);
  }

  public static boolean isContainer(Value value) {
    return value.kind() == Kind.OBJECT || value.kind() == Kind.LIST;
  }

  /** Returns a list's elements or an object's values, or an empty list for a scalar. */
  public static List<Value> entries(Value container) {
    Value opened = isContainer(container) ? container.open() : container;
    if (opened instanceof ObjectValue object) {
      return IntStream.range(0, object.size()).mapToObj(object::value).toList();
    }
    return opened instanceof ListValue list ? list.elements() : List.of();
  }

  /**
   * Returns a copy of a list or object with {@code change} applied to each element or value. An
   * entry for which {@code change} returns null is left out.
   */
  public static Value editEach(Value container, Function<Value, @Nullable Value> change) {
    if (container.open() instanceof ObjectValue object) {
      ObjectValue.Builder changed = new ObjectValue.Builder(object.size());
      for (int i = 0; i < object.size(); i++) {
        changed.add(object.key(i), change.apply(object.value(i)));
      }
      return changed.build();
    }
    List<Value> changed = new ArrayList<>();
    for (Value element : list(container, "[]")) {
      Value result = change.apply(element);
      if (result != null) {
        changed.add(result);
      }
    }
    return new ListValue(changed);
  }

  /** Returns a string as it is, and a number or boolean as JSON spells it. */
  public static String spelling(Value value, String operation) {
    return switch (value.kind()) {
      case STRING -> text(value, operation);
      case NUMBER -> value.open().toString();
      case BOOLEAN -> Boolean.toString(truth(value, operation));
      case NULL, OBJECT, LIST ->
          throw new StepFailure(
              operation + " needs a string, number or boolean, not " + value.kind().phrase(),
              value);
    };
  }

  /**
   * Compares two scalars of the same JSON type. Two strings that are both dates or timestamps are
   * compared chronologically, and other strings by code point.
   */
  public static int compare(Value left, Value right, String operation) {
    if (left.kind() != right.kind() || isContainer(left)) {
      throw new StepFailure(
          operation + " cannot compare " + left.kind().phrase() + " with " + right.kind().phrase(),
          left);
    }
    if (left.kind() == Kind.NUMBER) {
      return number(left, operation).exact().compareTo(number(right, operation).exact());
    }
    return left.kind() == Kind.STRING
        ? compare(text(left, operation), text(right, operation))
        : Boolean.compare(truth(left, operation), truth(right, operation));
  }

  /**
   * Converts JSON that {@link JsonFile} parsed, such as a lookup table's value, to a {@link Value}.
   */
  public static Value of(Object json) {
    if (json instanceof Map<?, ?> members) {
      ObjectValue.Builder object = new ObjectValue.Builder(members.size());
      members.forEach((key, member) -> object.add((String) key, of(member)));
      return object.build();
    }
    if (json instanceof List<?> elements) {
      return new ListValue(elements.stream().map(Values::of).toList());
    }
    if (json instanceof JsonFile.Numeral number) {
      return Numeric.written(number.text());
    }
    return json instanceof String text
        ? new Value.Text(text)
        : json instanceof Boolean truth ? Value.of(truth) : Constant.NULL;
  }

  private static int compare(String left, String right) {
    return LenientTimestamps.microsOf(left)
        .flatMap(first -> LenientTimestamps.microsOf(right).map(first::compareTo))
        .orElseGet(() -> Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8)));
  }

  private static Value expect(Kind kind, Value value, String operation) {
    if (value.kind() != kind) {
      throw new StepFailure(
          operation + " needs " + kind.phrase() + ", not " + value.kind().phrase(), value);
    }
    return value.open();
  }
}
