package dev.joist.inference;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The one type of a field. Types are immutable values. */
public sealed interface Type extends Serializable {
  /**
   * Returns the type without its parts: {@code struct}, {@code list}, {@code map}, or all of a
   * leaf.
   */
  default String label() {
    return this instanceof Struct
        ? "struct"
        : this instanceof ListOf ? "list" : this instanceof MapOf ? "map" : toString();
  }

  /** Returns the type that one step down leads to, if this type has such a part. */
  default Optional<Type> child(FieldPath.Step step) {
    if (this instanceof Struct struct && step instanceof FieldPath.Key key) {
      return struct.fields().stream()
          .filter(field -> field.name().equals(key.name()))
          .findFirst()
          .map(Field::type);
    }
    if (this instanceof ListOf list && step == FieldPath.Each.ELEMENT) {
      return Optional.of(list.element());
    }
    return this instanceof MapOf map && step == FieldPath.Each.MAP_VALUE
        ? Optional.of(map.value())
        : Optional.empty();
  }

  /** Returns the type at a path below this one, if there is any. */
  default Optional<Type> at(FieldPath path) {
    Optional<Type> type = Optional.of(this);
    for (FieldPath.Step step : path.steps()) {
      type = type.flatMap(parent -> parent.child(step));
    }
    return type;
  }

  /** A type with no parts and no parameters. */
  enum Scalar implements Type {
    BOOLEAN,
    INT64,
    DOUBLE,
    DATE,
    /** A date and time with no zone, to the microsecond. */
    LOCAL_TIMESTAMP,
    /** An instant, to the microsecond. */
    TIMESTAMP,
    STRING,
    /** Any value, stored as JSON text. */
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
  record Decimal(int precision, int scale) implements Type {
    /** The most digits that Parquet's readers take. */
    public static final int MAX_PRECISION = 38;

    /** Checks that the digits are in range. */
    public Decimal {
      if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
        throw new JoistException("a decimal has 1 to 38 digits, and a scale of at most as many");
      }
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** A list whose elements have one type. */
  record ListOf(Type element) implements Type {
    @Override
    public String toString() {
      return "list<" + element + ">";
    }
  }

  /** An object whose keys are data, and whose values have one type. */
  record MapOf(Type value) implements Type {
    @Override
    public String toString() {
      return "map<" + value + ">";
    }
  }

  /** An object with fixed keys, in column order. */
  record Struct(List<Field> fields) implements Type {
    /** Copies the fields. */
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      return fields.stream().map(Field::toString).collect(joining(", ", "struct<", ">"));
    }
  }

  /** One key of a {@link Struct}. */
  record Field(String name, Type type) implements Serializable {
    @Override
    public String toString() {
      return FieldPath.ROOT.key(name) + ": " + type;
    }
  }
}
