package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable JSON object that keeps its keys in order. Every change returns a new object. */
public final class ObjectValue implements Value {
  public static final ObjectValue EMPTY = new ObjectValue(new String[0], new Value[0]);

  private final String[] keys;
  private final Value[] values;

  ObjectValue(String[] keys, Value[] values) {
    this.keys = keys;
    this.values = values;
  }

  @Override
  public Kind kind() {
    return Kind.OBJECT;
  }

  public int size() {
    return keys.length;
  }

  public String key(int index) {
    return keys[index];
  }

  public Value value(int index) {
    return values[index];
  }

  @Override
  public @Nullable Value get(String key) {
    int index = indexOf(key);
    return index < 0 ? null : values[index];
  }

  /** Returns a copy in which the key has this value. A new key is added last. */
  public ObjectValue with(String key, Value value) {
    int index = indexOf(key);
    String[] newKeys = keys;
    if (index < 0) {
      index = keys.length;
      newKeys = Arrays.copyOf(keys, index + 1);
      newKeys[index] = key;
    }
    Value[] newValues = new Value[newKeys.length];
    System.arraycopy(values, 0, newValues, 0, values.length);
    newValues[index] = value;
    return new ObjectValue(newKeys, newValues);
  }

  public ObjectValue without(String key) {
    int index = indexOf(key);
    Builder rest = new Builder(keys.length - (index < 0 ? 0 : 1));
    for (int i = 0; i < keys.length; i++) {
      rest.add(keys[i], i == index ? null : values[i]);
    }
    return rest.build();
  }

  /** Returns a copy in which {@code key} is renamed and keeps its position. The key must exist. */
  public ObjectValue renamed(String key, String name) {
    String[] newKeys = keys.clone();
    newKeys[indexOf(key)] = name;
    return new ObjectValue(newKeys, values);
  }

  /** Returns a copy with the value at this index replaced. */
  public ObjectValue withValue(int index, Value value) {
    Value[] newValues = values.clone();
    newValues[index] = value;
    return new ObjectValue(keys, newValues);
  }

  /**
   * Returns how many leading entries are the same unchanged pieces of input in this object and in
   * {@code other}. That requires equal keys, and one shared {@link TapeValue} instance as the
   * value. A {@code TapeValue} points into the parsed input, so only objects made from the same
   * input record can share one.
   */
  @SuppressWarnings("ReferenceEquality")
  int heldSharedWith(ObjectValue other) {
    int most = Math.min(values.length, other.values.length);
    int same = 0;
    while (same < most
        && values[same] == other.values[same]
        && values[same] instanceof TapeValue
        && (keys == other.keys || keys[same].equals(other.keys[same]))) {
      same++;
    }
    return same;
  }

  private int indexOf(String key) {
    for (int i = 0; i < keys.length; i++) {
      if (keys[i].equals(key)) {
        return i;
      }
    }
    return -1;
  }

  /** Builds an object from key-value pairs. The caller must ensure that the keys are distinct. */
  public static final class Builder {
    private final String[] keys;
    private final Value[] values;
    private int size;

    public Builder(int most) {
      keys = new String[most];
      values = new Value[most];
    }

    /** Adds a pair, or does nothing if the value is Java's null, which means absent. */
    public Builder add(String key, @Nullable Value value) {
      if (value != null) {
        keys[size] = key;
        values[size++] = value;
      }
      return this;
    }

    public ObjectValue build() {
      return size == keys.length
          ? new ObjectValue(keys, values)
          : new ObjectValue(Arrays.copyOf(keys, size), Arrays.copyOf(values, size));
    }
  }
}
