package dev.joist.iceberg.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.FieldSpec;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.NarrowType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;

/**
 * Turns an Iceberg schema into Joist's column tree, with the Parquet types that <a
 * href="https://iceberg.apache.org/spec/#parquet">Iceberg's spec</a> gives each column.
 */
public final class ColumnTrees {

  private ColumnTrees() {}

  /**
   * Returns the root of the tree.
   *
   * @param json the field ids of the string columns that hold JSON text
   * @throws JoistException if a column has a type that Joist does not read
   */
  public static Node of(Schema schema, Set<Integer> json) {
    return Node.of(fieldsOf(schema.asStruct(), json));
  }

  /** Returns how a primitive column is stored. */
  public static LeafType leafOf(Types.NestedField field) {
    Type type = field.type();
    return switch (type.typeId()) {
      case BOOLEAN -> LeafType.of(Logical.BOOLEAN, Physical.BOOLEAN);
      case INTEGER -> LeafType.of(NarrowType.INT32);
      case LONG -> LeafType.INT64;
      case FLOAT -> LeafType.of(NarrowType.FLOAT);
      case DOUBLE -> LeafType.of(Logical.FLOATING_POINT, Physical.DOUBLE);
      case DECIMAL ->
          LeafType.narrowDecimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case DATE -> LeafType.of(Logical.DATE, Physical.INT32);
      case TIME -> LeafType.time(Logical.TIME_OF_DAY, LeafType.MICROS);
      case TIMESTAMP ->
          timestamp(((Types.TimestampType) type).shouldAdjustToUTC(), LeafType.MICROS);
      case TIMESTAMP_NANO ->
          timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC(), LeafType.NANOS);
      case STRING -> LeafType.STRING;
      case UUID -> LeafType.of(NarrowType.UUID);
      case FIXED -> LeafType.of(Logical.BINARY, Physical.fixed(((Types.FixedType) type).length()));
      case BINARY -> LeafType.of(NarrowType.BINARY);
      default ->
          throw new JoistException(
              "the table's column "
                  + field.name()
                  + " is of type "
                  + type
                  + ", which Joist does not read");
    };
  }

  /** Returns a column's stored form of one of Iceberg's values, such as a partition value. */
  public static ByteSink encode(Object value, LeafType type) {
    ByteSink out = new ByteSink();
    Physical physical = type.physical();
    if (value instanceof BigDecimal decimal) {
      physical.writeDecimal(decimal.unscaledValue(), out);
    } else if (value instanceof Boolean truth) {
      out.write(truth ? 1 : 0);
    } else if (value instanceof Number number) {
      physical.writeNumber(bitsOf(number, physical), out);
    } else if (value instanceof UUID uuid) {
      physical.writeBytes(UUIDUtil.convert(uuid), out);
    } else if (value instanceof ByteBuffer bytes) {
      physical.writeBytes(ByteBuffers.toByteArray(bytes), out);
    } else {
      physical.writeBytes(
          value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8), out);
    }
    return out;
  }

  private static long bitsOf(Number number, Physical physical) {
    if (physical.equals(Physical.FLOAT)) {
      return Float.floatToRawIntBits(number.floatValue());
    }
    return physical.equals(Physical.DOUBLE)
        ? Double.doubleToRawLongBits(number.doubleValue())
        : number.longValue();
  }

  private static List<FieldSpec> fieldsOf(Types.StructType struct, Set<Integer> json) {
    // A column of the type "unknown" is always null, and files do not store it.
    return struct.fields().stream()
        .filter(field -> field.type().typeId() != Type.TypeID.UNKNOWN)
        .map(field -> specOf(field, json))
        .toList();
  }

  private static FieldSpec specOf(Types.NestedField field, Set<Integer> json) {
    Type type = field.type();
    String name = field.name();
    FieldSpec spec =
        switch (type.typeId()) {
          case STRUCT -> FieldSpec.struct(name, fieldsOf(type.asStructType(), json));
          case LIST -> FieldSpec.list(name, specOf(type.asListType().fields().get(0), json));
          case MAP ->
              FieldSpec.map(
                  name,
                  specOf(type.asMapType().fields().get(0), json),
                  specOf(type.asMapType().fields().get(1), json));
          default ->
              FieldSpec.leaf(name, json.contains(field.fieldId()) ? LeafType.JSON : leafOf(field));
        };
    return (field.isRequired() ? spec.required() : spec).withId(field.fieldId());
  }

  private static LeafType timestamp(boolean isInstant, int scale) {
    return LeafType.time(isInstant ? Logical.TIMESTAMP : Logical.LOCAL_TIMESTAMP, scale);
  }
}
