package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import dev.joist.inference.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON value. An absent one is Java's null where that differs from {@link Constant#NULL}. */
public sealed interface Value
    permits Held, ObjectValue, ListValue, Numeric, Constant, Value.Text, Value.Typed {

  Kind kind();

  /** Returns the same value with its top level taken off the tape. */
  default Value open() {
    return this;
  }

  /** Returns the value of a key, or null if this is no object or lacks it. */
  default @Nullable Value get(String key) {
    return null;
  }

  /** Returns the value that some keys lead down to, or null if one is absent. */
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

  /** A scalar or null whose column is to have a type that inference would not choose. */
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
