package dev.joist.recipe.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.Kind;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes values as the kinds that an operation needs, or fails the step. */
public final class Values {
  private Values() {}

  public static Numeric number(Value value, String user) {
    return (Numeric) expect(Kind.NUMBER, value, user);
  }

  public static long integer(Value value, String user) {
    return number(value, user)
        .toLong()
        .orElseThrow(() -> new StepFailure(user + " needs a whole number", value));
  }

  public static String text(Value value, String user) {
    return ((Value.Text) expect(Kind.STRING, value, user)).text();
  }

  public static boolean truth(Value value, String user) {
    return expect(Kind.BOOLEAN, value, user) == Constant.TRUE;
  }

  public static List<Value> list(Value value, String user) {
    return ((ListValue) expect(Kind.LIST, value, user)).elements();
  }

  public static ObjectValue object(Value value, String user) {
    return (ObjectValue) expect(Kind.OBJECT, value, user);
  }

  public static boolean isContainer(Value value) {
    return value.kind() == Kind.OBJECT || value.kind() == Kind.LIST;
  }

  /** Returns a list's elements or an object's values; none for a scalar. */
  public static List<Value> entries(Value container) {
    Value opened = isContainer(container) ? container.open() : container;
    if (opened instanceof ObjectValue object) {
      return IntStream.range(0, object.size()).mapToObj(object::value).toList();
    }
    return opened instanceof ListValue list ? list.elements() : List.of();
  }

  /**
   * Returns a list with each element changed, or an object with each value. Absent ones drop out.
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
  public static String spelling(Value value, String user) {
    return switch (value.kind()) {
      case STRING -> text(value, user);
      case NUMBER -> value.open().toString();
      case BOOLEAN -> Boolean.toString(truth(value, user));
      case NULL, OBJECT, LIST ->
          throw new StepFailure(
              user + " needs a string, number or boolean, not " + value.kind().phrase(), value);
    };
  }

  /**
   * Orders two scalars of one kind. Dates and times are ordered in time, other text by code point.
   */
  public static int compare(Value left, Value right, String user) {
    if (left.kind() != right.kind() || isContainer(left)) {
      throw new StepFailure(
          user + " cannot compare " + left.kind().phrase() + " with " + right.kind().phrase(),
          left);
    }
    if (left.kind() == Kind.NUMBER) {
      return number(left, user).exact().compareTo(number(right, user).exact());
    }
    return left.kind() == Kind.STRING
        ? compare(text(left, user), text(right, user))
        : Boolean.compare(truth(left, user), truth(right, user));
  }

  /** Returns a value from a file that the recipe names. */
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
    return Moments.microsOf(left)
        .flatMap(first -> Moments.microsOf(right).map(first::compareTo))
        .orElseGet(() -> Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8)));
  }

  private static Value expect(Kind kind, Value value, String user) {
    if (value.kind() != kind) {
      throw new StepFailure(
          user + " needs " + kind.phrase() + ", not " + value.kind().phrase(), value);
    }
    return value.open();
  }
}
