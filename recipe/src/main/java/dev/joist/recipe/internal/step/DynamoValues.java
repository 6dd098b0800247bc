package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.Optional;

/**
 * Converts DynamoDB attribute values to plain JSON. An attribute value is an object whose only key,
 * the tag, names its type: <code>{"N": "1"}</code> becomes {@code 1}.
 */
final class DynamoValues {
  private DynamoValues() {}

  /**
   * Converts a value that may be a whole DynamoDB item, that is, a row. An item whose only
   * attribute is named like a type tag is ambiguous: <code>{"M": {"S": "x"}}</code> could be a map,
   * or an item with an attribute named {@code M}. This method reads it as an item, and returns
   * <code>{"M": "x"}</code>.
   *
   * <p>An object counts as an item if all its values are attribute values. Anything else is passed
   * to {@link #plain}.
   */
  static Value plainItem(Value value) {
    return isItem(value) ? Values.editEach(value, DynamoValues::plain) : plain(value);
  }

  /**
   * Converts the attribute values at every depth. Ordinary objects and lists keep their structure,
   * and only the attribute values inside them change. An example is the envelope that a DynamoDB
   * export or stream puts around each item.
   */
  static Value plain(Value value) {
    if (!Values.isContainer(value)) {
      return value;
    }
    if (!(value.open() instanceof ObjectValue tagged && isTagged(tagged))) {
      return Values.editEach(value, DynamoValues::plain);
    }
    Value inner = tagged.value(0);
    return switch (tagged.key(0)) {
      case "N" -> number(inner).orElseThrow();
      case "NS" -> Values.editEach(inner, element -> number(element).orElseThrow());
      case "M", "L" -> Values.editEach(inner, DynamoValues::plain);
      case "NULL" -> Constant.NULL;
      default -> inner;
    };
  }

  private static boolean isItem(Value value) {
    return value.kind() == Kind.OBJECT
        && Values.entries(value).stream().allMatch(DynamoValues::hasTag);
  }

  private static boolean isTagged(ObjectValue object) {
    if (!hasTag(object)) {
      return false;
    }
    Value inner = object.value(0);
    return switch (object.key(0)) {
      case "N" -> number(inner).isPresent();
      case "NS" -> Values.entries(inner).stream().allMatch(element -> number(element).isPresent());
      case "M", "L" -> Values.entries(inner).stream().allMatch(DynamoValues::hasTag);
      case "NULL" -> inner.open() == Constant.TRUE;
      default -> true;
    };
  }

  /**
   * Returns whether a value is an object whose only key is a type tag, with the kind of JSON value
   * that the tag requires.
   */
  private static boolean hasTag(Value value) {
    if (value.kind() != Kind.OBJECT
        || !(value.open() instanceof ObjectValue object)
        || object.size() != 1) {
      return false;
    }
    Kind kind = object.value(0).kind();
    return switch (object.key(0)) {
      case "S", "B", "N" -> kind == Kind.STRING;
      case "BOOL", "NULL" -> kind == Kind.BOOLEAN;
      case "L", "SS", "NS", "BS" -> kind == Kind.LIST;
      case "M" -> kind == Kind.OBJECT;
      default -> false;
    };
  }

  private static Optional<Numeric> number(Value value) {
    return value.kind() == Kind.STRING
        ? Numeric.inText(Values.text(value, "untag"))
        : Optional.empty();
  }
}
