package dev.joist.converter.column;

import dev.joist.inference.Type;
import java.util.UUID;

/**
 * How a field's JSON values are stored in a column buffer. Scalar and nested types all share this
 * one enum, so that a hot loop needs only one switch.
 */
public enum Form {
  STRUCT,
  LIST,
  MAP,
  /** Parquet's repeated group inside a list or map, which is named "list" or "key_value". */
  ENTRIES,
  BOOLEAN,
  INT64,
  DOUBLE,
  DECIMAL,
  DATE,
  TIME,
  NANO_TIME,
  STRING,
  JSON,
  /**
   * A leaf whose type only other writers choose, such as a UUID. Its {@link LeafType} says which.
   */
  FOREIGN,
  /** A field that a batch's schema leaves out. */
  SKIPPED;

  private static final Type.Visitor<Form> OF_TYPE =
      new Type.Visitor<>() {
        @Override
        public Form scalar(Type.Scalar scalar) {
          return switch (scalar) {
            case BOOLEAN -> BOOLEAN;
            case INT64 -> INT64;
            case DOUBLE -> DOUBLE;
            case DATE -> DATE;
            case LOCAL_TIMESTAMP, TIMESTAMP -> TIME;
            case LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS -> NANO_TIME;
            case STRING -> STRING;
            case JSON -> JSON;
          };
        }

        @Override
        public Form decimal(Type.Decimal decimal) {
          return DECIMAL;
        }

        @Override
        public Form list(Type.ListOf list) {
          return LIST;
        }

        @Override
        public Form map(Type.MapOf map) {
          return MAP;
        }

        @Override
        public Form struct(Type.Struct struct) {
          return STRUCT;
        }
      };

  public static Form of(Type type) {
    return type.accept(OF_TYPE);
  }

  public static Form of(LeafType type) {
    boolean isWide = type.physical().width() == Long.BYTES;
    return switch (type.logical()) {
      case BOOLEAN -> BOOLEAN;
      case INTEGER -> isWide ? INT64 : FOREIGN;
      case FLOATING_POINT -> type.physical().is(Physical.Name.DOUBLE) ? DOUBLE : FOREIGN;
      case DECIMAL -> DECIMAL;
      case DATE -> DATE;
      case TIMESTAMP, LOCAL_TIMESTAMP ->
          !isWide || type.scale() == LeafType.MILLIS
              ? FOREIGN
              : type.scale() == LeafType.MICROS ? TIME : NANO_TIME;
      case STRING -> STRING;
      case JSON -> JSON;
      case UNSIGNED_INTEGER, TIME_OF_DAY, INTERVAL, UUID, BINARY -> FOREIGN;
    };
  }

  public boolean isLeaf() {
    return this != STRUCT && this != LIST && this != MAP && this != ENTRIES && this != SKIPPED;
  }
}
