package dev.joist.iceberg.internal.schema;

import dev.joist.inference.Type;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.TypeQueries;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/**
 * Converts Joist's types to Iceberg's, and back. The field ids in a converted type are
 * placeholders, which the table replaces with its own.
 */
final class IcebergTypes implements Type.Visitor<org.apache.iceberg.types.Type> {
  private int lastId;

  static org.apache.iceberg.types.Type of(Type type) {
    return type.accept(new IcebergTypes());
  }

  static org.apache.iceberg.types.Type of(NarrowType narrow) {
    return switch (narrow) {
      case INT32 -> Types.IntegerType.get();
      case FLOAT -> Types.FloatType.get();
      case UUID -> Types.UUIDType.get();
      case BINARY -> Types.BinaryType.get();
    };
  }

  static Optional<NarrowType> narrowTypeOf(org.apache.iceberg.types.Type type) {
    return Stream.of(NarrowType.values()).filter(narrow -> of(narrow).equals(type)).findFirst();
  }

  /** Returns Joist's type for a primitive Iceberg type; empty if Joist has no such type. */
  static Optional<Type> toJoist(org.apache.iceberg.types.Type type) {
    if (type instanceof Types.DecimalType decimal) {
      return Optional.of(new Type.Decimal(decimal.precision(), decimal.scale()));
    }
    return Stream.<Type>of(Type.Scalar.values())
        .filter(scalar -> !TypeQueries.isJson(scalar) && of(scalar).equals(type))
        .findFirst();
  }

  @Override
  public org.apache.iceberg.types.Type scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN -> Types.BooleanType.get();
      case INT64 -> Types.LongType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DATE -> Types.DateType.get();
      case LOCAL_TIMESTAMP -> Types.TimestampType.withoutZone();
      case TIMESTAMP -> Types.TimestampType.withZone();
      case LOCAL_TIMESTAMP_NANOS -> Types.TimestampNanoType.withoutZone();
      case TIMESTAMP_NANOS -> Types.TimestampNanoType.withZone();
      case STRING, JSON -> Types.StringType.get();
    };
  }

  @Override
  public org.apache.iceberg.types.Type decimal(Type.Decimal decimal) {
    return Types.DecimalType.of(decimal.precision(), decimal.scale());
  }

  @Override
  public org.apache.iceberg.types.Type list(Type.ListOf list) {
    return Types.ListType.ofOptional(++lastId, list.element().accept(this));
  }

  @Override
  public org.apache.iceberg.types.Type map(Type.MapOf map) {
    int key = ++lastId;
    return Types.MapType.ofOptional(
        key, ++lastId, Types.StringType.get(), map.value().accept(this));
  }

  @Override
  public org.apache.iceberg.types.Type struct(Type.Struct struct) {
    return Types.StructType.of(
        struct.fields().stream()
            .map(
                field ->
                    Types.NestedField.optional(++lastId, field.name(), field.type().accept(this)))
            .toList());
  }
}
