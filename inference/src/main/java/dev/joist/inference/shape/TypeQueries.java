package dev.joist.inference.shape;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Predicates on types. Each uses an exhaustive switch, so that the compiler flags every predicate
 * that must be updated when a constant is added to {@link Type.Form} or {@link Type.Scalar}.
 */
public final class TypeQueries {
  private static final Type.Visitor<Optional<Type.Scalar>> AS_SCALAR =
      new Type.Visitor<>() {
        @Override
        public Optional<Type.Scalar> scalar(Type.Scalar scalar) {
          return Optional.of(scalar);
        }

        @Override
        public Optional<Type.Scalar> decimal(Type.Decimal decimal) {
          return Optional.empty();
        }

        @Override
        public Optional<Type.Scalar> list(Type.ListOf list) {
          return Optional.empty();
        }

        @Override
        public Optional<Type.Scalar> map(Type.MapOf map) {
          return Optional.empty();
        }

        @Override
        public Optional<Type.Scalar> struct(Type.Struct struct) {
          return Optional.empty();
        }
      };

  private TypeQueries() {}

  /** Returns the type as a scalar to switch on; empty for a decimal, list, map or struct. */
  public static Optional<Type.Scalar> asScalar(Type type) {
    return type.accept(AS_SCALAR);
  }

  /** Returns whether a type has no parts, and so is one Parquet column. */
  public static boolean isLeaf(Type type) {
    return switch (type.form()) {
      case LEAF -> true;
      case STRUCT, LIST, MAP -> false;
    };
  }

  /** Returns whether a type is an object with fixed keys. */
  public static boolean isStruct(Type type) {
    return switch (type.form()) {
      case STRUCT -> true;
      case LEAF, LIST, MAP -> false;
    };
  }

  /**
   * Returns a struct's fields in order, a list's element or a map's value, each by the step that
   * leads to it.
   */
  public static Map<FieldPath.Step, Type> partsOf(Type type) {
    Map<FieldPath.Step, Type> parts = new LinkedHashMap<>();
    switch (type.form()) {
      case LEAF -> {}
      case LIST -> parts.put(FieldPath.Each.ELEMENT, ((Type.ListOf) type).element());
      case MAP -> parts.put(FieldPath.Each.MAP_VALUE, ((Type.MapOf) type).value());
      case STRUCT ->
          ((Type.Struct) type)
              .fields()
              .forEach(field -> parts.put(new FieldPath.Key(field.name()), field.type()));
    }
    return parts;
  }

  /** Returns the type at each path below a record's, parents first. */
  public static Map<FieldPath, Type> byPath(Type.Struct record) {
    Map<FieldPath, Type> all = new LinkedHashMap<>();
    collect(record, FieldPath.ROOT, all);
    return all;
  }

  public static boolean isList(Type type) {
    return switch (type.form()) {
      case LIST -> true;
      case LEAF, STRUCT, MAP -> false;
    };
  }

  /** Returns whether a type stores any value as JSON text. */
  public static boolean isJson(Type type) {
    return groupOf(type) == Group.JSON;
  }

  public static boolean isString(Type type) {
    return groupOf(type) == Group.STRING;
  }

  public static boolean isBoolean(Type type) {
    return groupOf(type) == Group.BOOLEAN;
  }

  public static boolean isInteger(Type type) {
    return groupOf(type) == Group.INTEGER;
  }

  public static boolean isFloatingPoint(Type type) {
    return groupOf(type) == Group.FLOATING_POINT;
  }

  /** Returns whether a type is a day with no time. */
  public static boolean isDate(Type type) {
    return groupOf(type) == Group.DATE;
  }

  /** Returns whether a type is a timestamp with a zone, of any precision. */
  public static boolean isInstant(Type type) {
    return groupOf(type) == Group.INSTANT;
  }

  /** Returns whether a type is a timestamp that keeps nine digits of a second. */
  public static boolean hasNanos(Type type) {
    return asScalar(type)
        .map(
            scalar ->
                switch (scalar) {
                  case LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS -> true;
                  case BOOLEAN, INT64, DOUBLE, DATE, LOCAL_TIMESTAMP, TIMESTAMP, STRING, JSON ->
                      false;
                })
        .orElse(false);
  }

  private enum Group {
    BOOLEAN,
    INTEGER,
    FLOATING_POINT,
    DATE,
    LOCAL_TIMESTAMP,
    INSTANT,
    STRING,
    JSON,
    NO_SCALAR
  }

  private static void collect(Type type, FieldPath path, Map<FieldPath, Type> all) {
    partsOf(type)
        .forEach(
            (step, part) -> {
              all.put(path.then(step), part);
              collect(part, path.then(step), all);
            });
  }

  private static Group groupOf(Type type) {
    return asScalar(type).map(TypeQueries::groupOfScalar).orElse(Group.NO_SCALAR);
  }

  private static Group groupOfScalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN -> Group.BOOLEAN;
      case INT64 -> Group.INTEGER;
      case DOUBLE -> Group.FLOATING_POINT;
      case DATE -> Group.DATE;
      case LOCAL_TIMESTAMP, LOCAL_TIMESTAMP_NANOS -> Group.LOCAL_TIMESTAMP;
      case TIMESTAMP, TIMESTAMP_NANOS -> Group.INSTANT;
      case STRING -> Group.STRING;
      case JSON -> Group.JSON;
    };
  }
}
