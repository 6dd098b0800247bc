package dev.joist.converter.column;

import dev.joist.inference.Type;
import dev.joist.inference.shape.NarrowType;
import java.util.Locale;
import java.util.UUID;

/**
 * The type of a leaf column as Parquet has it: what the values mean, and how they are stored. It
 * covers more than Joist's own {@link Type}, since other writers also store such types as 32-bit
 * integers and UUIDs.
 *
 * @param precision how many digits a decimal has; 0 for any other type
 * @param scale how many digits a decimal has after its point, or a time after its seconds; 0 for
 *     any other type
 */
public record LeafType(Logical logical, Physical physical, int precision, int scale) {
  /** The scale of a time that counts milliseconds. */
  public static final int MILLIS = 3;

  /** The scale of a time that counts microseconds. */
  public static final int MICROS = 6;

  /** The scale of a time that counts nanoseconds. */
  public static final int NANOS = 9;

  public static final LeafType INT64 = of(Logical.INTEGER, Physical.INT64);
  public static final LeafType STRING = of(Logical.STRING, Physical.BYTE_ARRAY);
  public static final LeafType JSON = of(Logical.JSON, Physical.BYTE_ARRAY);

  /**
   * What the values of a column mean. See <a
   * href="https://parquet.apache.org/docs/file-format/types/logicaltypes/">Parquet's logical
   * types</a>.
   */
  public enum Logical {
    BOOLEAN,
    INTEGER,
    UNSIGNED_INTEGER,
    /** A floating-point number of 16, 32 or 64 bits. */
    FLOATING_POINT,
    DECIMAL,
    DATE,
    TIME_OF_DAY,
    /** An instant. */
    TIMESTAMP,
    /** A date and time with no zone. */
    LOCAL_TIMESTAMP,
    /** A count of months, of days and of milliseconds. */
    INTERVAL,
    STRING,
    JSON,
    UUID,
    BINARY
  }

  /** Returns a type that has no precision and no scale. */
  public static LeafType of(Logical logical, Physical physical) {
    return new LeafType(logical, physical, 0, 0);
  }

  /** Returns a time of day or a timestamp that is stored in 64 bits. */
  public static LeafType time(Logical logical, int scale) {
    return new LeafType(logical, Physical.INT64, 0, scale);
  }

  /** Returns a decimal that takes no more bytes than its precision needs, as Iceberg requires. */
  public static LeafType narrowDecimal(int precision, int scale) {
    return new LeafType(Logical.DECIMAL, Physical.narrowestDecimal(precision), precision, scale);
  }

  static LeafType wideDecimal(int precision, int scale) {
    return new LeafType(Logical.DECIMAL, Physical.WIDEST_DECIMAL, precision, scale);
  }

  public static LeafType of(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN -> of(Logical.BOOLEAN, Physical.BOOLEAN);
      case INT64 -> INT64;
      case DOUBLE -> of(Logical.FLOATING_POINT, Physical.DOUBLE);
      case DATE -> of(Logical.DATE, Physical.INT32);
      case LOCAL_TIMESTAMP -> time(Logical.LOCAL_TIMESTAMP, MICROS);
      case TIMESTAMP -> time(Logical.TIMESTAMP, MICROS);
      case LOCAL_TIMESTAMP_NANOS -> time(Logical.LOCAL_TIMESTAMP, NANOS);
      case TIMESTAMP_NANOS -> time(Logical.TIMESTAMP, NANOS);
      case STRING -> STRING;
      case JSON -> JSON;
    };
  }

  public static LeafType of(NarrowType narrow) {
    return switch (narrow) {
      case INT32 -> of(Logical.INTEGER, Physical.INT32);
      case FLOAT -> of(Logical.FLOATING_POINT, Physical.FLOAT);
      case UUID -> of(Logical.UUID, Physical.fixed(2 * Long.BYTES));
      case BINARY -> of(Logical.BINARY, Physical.BYTE_ARRAY);
    };
  }

  public boolean is(Logical other) {
    return logical == other;
  }

  /** Returns the type's name, such as {@code int32}. A type that Joist has too has Joist's name. */
  @Override
  public String toString() {
    int bits = physical.width() * Byte.SIZE;
    String name = logical.name().toLowerCase(Locale.ROOT).replace('_', '-');
    return switch (logical) {
      case INTEGER -> "int" + bits;
      case UNSIGNED_INTEGER -> "uint" + bits;
      case FLOATING_POINT ->
          bits == Double.SIZE ? "double" : bits == Float.SIZE ? "float" : "float16";
      case DECIMAL -> "decimal(" + precision + "," + scale + ")";
      case TIME_OF_DAY -> "time" + unitSuffix();
      case TIMESTAMP, LOCAL_TIMESTAMP ->
          name + (physical.is(Physical.Name.INT96) ? "-int96" : unitSuffix());
      case BINARY -> bits == 0 ? name : "fixed(" + physical.width() + ")";
      case BOOLEAN, DATE, INTERVAL, STRING, JSON, UUID -> name;
    };
  }

  private String unitSuffix() {
    return scale == MILLIS ? "-millis" : scale == NANOS ? "-nanos" : "";
  }
}
