package dev.joist.converter.column;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a field's JSON values are stored in a column buffer. Scalar and nested types all share this
 * one enum, so that a hot loop needs only one switch.
 */
public enum Form {
  STRUCT(null),
  LIST(null),
  MAP(null),
  /** Parquet's repeated group inside a list or map, which is named "list" or "key_value". */
  ENTRIES(null),
  BOOLEAN(Physical.BOOLEAN),
  INT64(Physical.INT64),
  DOUBLE(Physical.DOUBLE),
  DECIMAL(Physical.WIDEST_DECIMAL),
  DATE(Physical.INT32),
  TIME(Physical.INT64),
  NANO_TIME(Physical.INT64),
  STRING(Physical.BYTE_ARRAY),
  JSON(Physical.BYTE_ARRAY),
  /** A field that a batch's schema leaves out. */
  SKIPPED(null);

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

  @SuppressWarnings("ImmutableEnumChecker") // Physical is an immutable record.
  private final @Nullable Physical physical;

  Form(@Nullable Physical physical) {
    this.physical = physical;
  }

  public static Form of(Type type) {
    return type.accept(OF_TYPE);
  }

  public boolean isLeaf() {
    return physical != null;
  }

  /**
   * Returns a leaf's physical type in a plain Parquet file. An Iceberg table may store decimals in
   * fewer bytes.
   */
  Physical physical() {
    return requireNonNull(physical);
  }
}
