package dev.joist.inference;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The type of a field: a scalar, decimal, list, map or struct. Types are immutable values. */
public sealed interface Type extends Serializable {
  /**
   * An operation with one method for each sort of type. Using a visitor makes the compiler find
   * every operation that must be updated when a type is added. An implementation should switch
   * exhaustively over {@link Scalar} for the same reason.
   */
  interface Visitor<R> {
    /** Visits a type with no parts and no parameters. */
    R scalar(Scalar scalar);

    /** Visits a decimal. */
    R decimal(Decimal decimal);

    /** Visits a list. */
    R list(ListOf list);

    /** Visits a map. */
    R map(MapOf map);

    /** Visits a struct. */
    R struct(Struct struct);
  }

  /** Whether a type is a leaf, with no nested types, or a struct, list or map. */
  enum Form {
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  /** Calls the visitor's method for this type. */
  <R> R accept(Visitor<R> visitor);

  /** Returns whether this type is a leaf, a struct, a list or a map. */
  Form form();

  /**
   * Returns the type's name without its nested types: {@code struct}, {@code list}, {@code map}, or
   * the full name of a leaf, such as {@code decimal(9,2)}.
   */
  default String label() {
    return switch (form()) {
      case LEAF -> toString();
      case STRUCT, LIST, MAP -> form().name().toLowerCase(Locale.ROOT);
    };
  }

  /**
   * Returns the type of the struct field, list element or map value that the path step names, or
   * empty if this type has no such part.
   */
  default Optional<Type> child(FieldPath.Step step) {
    return Optional.empty();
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
    /** Like {@link #LOCAL_TIMESTAMP}, to the nanosecond. It is never inferred. */
    LOCAL_TIMESTAMP_NANOS,
    /** Like {@link #TIMESTAMP}, to the nanosecond. It is never inferred. */
    TIMESTAMP_NANOS,
    STRING,
    /** Any value, stored as JSON text. */
    JSON;

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scalar(this);
    }

    @Override
    public Form form() {
      return Form.LEAF;
    }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.decimal(this);
    }

    @Override
    public Form form() {
      return Form.LEAF;
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** A list whose elements have one type. */
  record ListOf(Type element) implements Type {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.list(this);
    }

    @Override
    public Form form() {
      return Form.LIST;
    }

    @Override
    public Optional<Type> child(FieldPath.Step step) {
      return step == FieldPath.Each.ELEMENT ? Optional.of(element) : Optional.empty();
    }

    @Override
    public String toString() {
      return "list<" + element + ">";
    }
  }

  /**
   * A map with string keys and values of one type. It stores a JSON object whose keys are data,
   * such as ids, rather than field names.
   */
  record MapOf(Type value) implements Type {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.map(this);
    }

    @Override
    public Form form() {
      return Form.MAP;
    }

    @Override
    public Optional<Type> child(FieldPath.Step step) {
      return step == FieldPath.Each.MAP_VALUE ? Optional.of(value) : Optional.empty();
    }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.struct(this);
    }

    @Override
    public Form form() {
      return Form.STRUCT;
    }

    @Override
    public Optional<Type> child(FieldPath.Step step) {
      return fields.stream()
          .filter(field -> step instanceof FieldPath.Key key && field.name().equals(key.name()))
          .findFirst()
          .map(Field::type);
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
