package dev.joist.converter.reader;

import static dev.joist.converter.internal.decode.UnreadableParquet.affordable;
import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.Physical;
import dev.joist.shaded.org.apache.parquet.format.LogicalType;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import dev.joist.shaded.org.apache.parquet.format.TimeUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Finds the {@link LeafType} of a leaf in a footer's schema. Newer writers give a logical type, and
 * older ones only a converted type.
 */
final class StoredTypes {
  /** The most digits that a decimal may have after its point. PyArrow writes up to 76. */
  private static final int LARGEST_SCALE = 1_000;

  private static final int UUID_BYTES = 16;
  private static final int INTERVAL_BYTES = 12;

  private StoredTypes() {}

  static LeafType of(SchemaElement leaf) {
    Physical physical = physicalOf(leaf);
    LeafType type =
        byLogicalType(leaf.isSetLogicalType() ? leaf.getLogicalType() : new LogicalType(), physical)
            .or(() -> byConvertedType(leaf, physical))
            .orElseGet(() -> unannotated(physical));
    check(
        suits(type),
        "the type of its column " + leaf.getName() + " does not suit the stored values");
    return type;
  }

  private static Physical physicalOf(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> Physical.BOOLEAN;
      case INT32 -> Physical.INT32;
      case INT64 -> Physical.INT64;
      case INT96 -> Physical.INT96;
      case FLOAT -> Physical.FLOAT;
      case DOUBLE -> Physical.DOUBLE;
      case BYTE_ARRAY -> Physical.BYTE_ARRAY;
      case FIXED_LEN_BYTE_ARRAY -> {
        check(leaf.getType_length() > 0, "its column " + leaf.getName() + " has no length");
        yield Physical.fixed(affordable(leaf.getType_length()));
      }
    };
  }

  private static Optional<LeafType> byLogicalType(LogicalType logical, Physical physical) {
    if (!logical.isSet()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (logical.getSetField()) {
          case STRING, ENUM -> LeafType.of(Logical.STRING, physical);
          case JSON -> LeafType.of(Logical.JSON, physical);
          case UUID -> LeafType.of(Logical.UUID, physical);
          case DATE -> LeafType.of(Logical.DATE, physical);
          case FLOAT16 -> LeafType.of(Logical.FLOATING_POINT, physical);
          case INTEGER ->
              LeafType.of(
                  logical.getINTEGER().isIsSigned() ? Logical.INTEGER : Logical.UNSIGNED_INTEGER,
                  physical);
          case DECIMAL ->
              new LeafType(
                  Logical.DECIMAL,
                  physical,
                  logical.getDECIMAL().getPrecision(),
                  logical.getDECIMAL().getScale());
          case TIME ->
              new LeafType(Logical.TIME_OF_DAY, physical, 0, scaleOf(logical.getTIME().getUnit()));
          case TIMESTAMP ->
              new LeafType(
                  logical.getTIMESTAMP().isIsAdjustedToUTC()
                      ? Logical.TIMESTAMP
                      : Logical.LOCAL_TIMESTAMP,
                  physical,
                  0,
                  scaleOf(logical.getTIMESTAMP().getUnit()));
          case BSON, GEOMETRY, GEOGRAPHY, UNKNOWN, LIST, MAP, VARIANT -> null;
        });
  }

  private static Optional<LeafType> byConvertedType(SchemaElement leaf, Physical physical) {
    if (!leaf.isSetConverted_type()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (leaf.getConverted_type()) {
          case UTF8, ENUM -> LeafType.of(Logical.STRING, physical);
          case JSON -> LeafType.of(Logical.JSON, physical);
          case DATE -> LeafType.of(Logical.DATE, physical);
          case INTERVAL -> LeafType.of(Logical.INTERVAL, physical);
          case UINT_8, UINT_16, UINT_32, UINT_64 -> LeafType.of(Logical.UNSIGNED_INTEGER, physical);
          case DECIMAL ->
              new LeafType(Logical.DECIMAL, physical, leaf.getPrecision(), leaf.getScale());
          case TIME_MILLIS -> new LeafType(Logical.TIME_OF_DAY, physical, 0, LeafType.MILLIS);
          case TIME_MICROS -> new LeafType(Logical.TIME_OF_DAY, physical, 0, LeafType.MICROS);
          case TIMESTAMP_MILLIS -> new LeafType(Logical.TIMESTAMP, physical, 0, LeafType.MILLIS);
          case TIMESTAMP_MICROS -> new LeafType(Logical.TIMESTAMP, physical, 0, LeafType.MICROS);
          case INT_8, INT_16, INT_32, INT_64, BSON, LIST, MAP, MAP_KEY_VALUE -> null;
        });
  }

  private static LeafType unannotated(Physical physical) {
    return switch (physical.name()) {
      case BOOLEAN -> LeafType.of(Logical.BOOLEAN, physical);
      case INT32, INT64 -> LeafType.of(Logical.INTEGER, physical);
      case INT96 -> new LeafType(Logical.TIMESTAMP, physical, 0, LeafType.NANOS);
      case FLOAT, DOUBLE -> LeafType.of(Logical.FLOATING_POINT, physical);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> LeafType.of(Logical.BINARY, physical);
    };
  }

  private static int scaleOf(TimeUnit unit) {
    check(unit.isSet(), "a column of times has no unit");
    return unit.isSetMILLIS()
        ? LeafType.MILLIS
        : unit.isSetMICROS() ? LeafType.MICROS : LeafType.NANOS;
  }

  /** Returns whether Parquet allows the type's meaning on its physical type. */
  private static boolean suits(LeafType type) {
    Physical physical = type.physical();
    boolean isInteger = physical.equals(Physical.INT32) || physical.equals(Physical.INT64);
    return switch (type.logical()) {
      case BOOLEAN, BINARY -> true;
      case INTEGER, UNSIGNED_INTEGER, TIME_OF_DAY -> isInteger;
      case FLOATING_POINT ->
          List.of(Physical.FLOAT, Physical.DOUBLE, Physical.fixed(Short.BYTES)).contains(physical);
      case DECIMAL ->
          (isInteger || physical.isByteString())
              && type.scale() >= 0
              && type.scale() <= LARGEST_SCALE;
      case DATE -> physical.equals(Physical.INT32);
      case TIMESTAMP, LOCAL_TIMESTAMP ->
          physical.equals(Physical.INT64) || physical.equals(Physical.INT96);
      case INTERVAL -> physical.equals(Physical.fixed(INTERVAL_BYTES));
      case UUID -> physical.equals(Physical.fixed(UUID_BYTES));
      case STRING, JSON -> physical.isByteString();
    };
  }
}
