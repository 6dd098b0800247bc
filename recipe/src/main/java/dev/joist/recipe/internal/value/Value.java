package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import dev.joist.inference.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value that recipe steps work on. Java's null means an absent value, and {@link
 * Constant#NULL} means JSON's null.
 */
public sealed interface Value
    permits TapeValue, ObjectValue, ListValue, Numeric, Constant, Value.Text, Value.Typed {

  Kind kind();

  /**
   * Returns this value decoded one level deep, as an {@link ObjectValue}, {@link ListValue} or
   * plain scalar. A value nested in the result may still be a {@link TapeValue}, which only points
   * into the parsed input.
   */
  default Value open() {
    return this;
  }

  /** Returns the value of a key, or null if this is not an object or lacks the key. */
  default @Nullable Value get(String key) {
    return null;
  }

  /** Returns the value reached by following these keys downward, or null if a key is absent. */
  default @Nullable Value get(List<String> keys) {
    Value value = this;
    for (int i = 0; i < keys.size() && value != null; i++) {
      value = value.get(keys.get(i));
    }
    return value;
  }

  default boolean isNull() {
    return kind() == Kind.NULL;
  }

  static Value of(boolean truth) {
    return truth ? Constant.TRUE : Constant.FALSE;
  }

  /** A string. */
  record Text(String text) implements Value {
    @Override
    public Kind kind() {
      return Kind.STRING;
    }
  }

  /**
   * A scalar or null with an explicit column type, such as the recipe step {@code cast} gives. That
   * type overrides the inferred type.
   */
  record Typed(Value value, Type type) implements Value {
    @Override
    public Kind kind() {
      return value.kind();
    }

    @Override
    public Value open() {
      return value.open();
    }
  }
}
