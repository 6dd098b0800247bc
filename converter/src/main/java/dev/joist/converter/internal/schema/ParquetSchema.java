package dev.joist.converter.internal.schema;

import static dev.joist.shaded.org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static dev.joist.shaded.org.apache.parquet.schema.Type.Repetition.REPEATED;
import static dev.joist.shaded.org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.column.Physical;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.parquet.format.ConvertedType;
import dev.joist.shaded.org.apache.parquet.format.FieldRepetitionType;
import dev.joist.shaded.org.apache.parquet.format.LogicalType;
import dev.joist.shaded.org.apache.parquet.format.LogicalTypes;
import dev.joist.shaded.org.apache.parquet.format.MicroSeconds;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import dev.joist.shaded.org.apache.parquet.format.TimeUnit;
import dev.joist.shaded.org.apache.parquet.format.TimestampType;
import dev.joist.shaded.org.apache.parquet.schema.GroupType;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import dev.joist.shaded.org.apache.parquet.schema.MessageType;
import dev.joist.shaded.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import dev.joist.shaded.org.apache.parquet.schema.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joist's types as Parquet has them: every field optional, lists and maps in three levels. */
public final class ParquetSchema {
  private ParquetSchema() {}

  /** Returns the message type as Parquet's tools print it, with odd names in quotes. */
  public static String print(Type.Struct record) {
    return message(record, name -> FieldPath.ROOT.key(name).toString()).toString();
  }

  /** Returns the message type as a footer holds it: depth first. */
  public static List<SchemaElement> elements(Type.Struct record) {
    MessageType message = message(record, name -> name);
    List<SchemaElement> elements = new ArrayList<>();
    elements.add(new SchemaElement(message.getName()).setNum_children(message.getFieldCount()));
    message.getFields().forEach(field -> flatten(field, elements));
    return elements;
  }

  /** Returns the names from the top of the message down to a column. */
  public static List<String> pathOf(Column column) {
    List<String> names = new ArrayList<>();
    for (FieldPath.Step step : column.path().steps()) {
      if (step instanceof FieldPath.Key key) {
        names.add(key.name());
      } else {
        names.addAll(
            step == FieldPath.Each.ELEMENT
                ? List.of("list", "element")
                : List.of("key_value", "value"));
      }
    }
    if (column.mapKey()) {
      names.set(names.size() - 1, "key");
    }
    return names;
  }

  private static MessageType message(Type.Struct record, UnaryOperator<String> naming) {
    return new MessageType("schema", fields(record, naming));
  }

  private static List<dev.joist.shaded.org.apache.parquet.schema.Type> fields(
      Type.Struct struct, UnaryOperator<String> naming) {
    return struct.fields().stream()
        .map(field -> field(naming.apply(field.name()), field.type(), naming))
        .toList();
  }

  private static dev.joist.shaded.org.apache.parquet.schema.Type field(
      String name, Type type, UnaryOperator<String> naming) {
    if (type instanceof Type.Struct struct) {
      return new GroupType(OPTIONAL, name, fields(struct, naming));
    }
    if (type instanceof Type.ListOf list) {
      GroupType elements =
          new GroupType(REPEATED, "list", field("element", list.element(), naming));
      return Types.optionalGroup()
          .as(LogicalTypeAnnotation.listType())
          .addField(elements)
          .named(name);
    }
    if (type instanceof Type.MapOf map) {
      dev.joist.shaded.org.apache.parquet.schema.Type key =
          Types.primitive(PrimitiveTypeName.BINARY, REQUIRED)
              .as(LogicalTypeAnnotation.stringType())
              .named("key");
      GroupType entries =
          new GroupType(REPEATED, "key_value", key, field("value", map.value(), naming));
      return Types.optionalGroup()
          .as(LogicalTypeAnnotation.mapType())
          .addField(entries)
          .named(name);
    }
    Physical physical = Physical.of(type);
    return Types.optional(
            physical == Physical.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(physical.name()))
        .length(physical == Physical.FIXED_LEN_BYTE_ARRAY ? physical.width() : 0)
        .as(annotation(type))
        .named(name);
  }

  private static @Nullable LogicalTypeAnnotation annotation(Type leaf) {
    if (leaf instanceof Type.Decimal decimal) {
      return LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision());
    }
    return switch ((Type.Scalar) leaf) {
      case BOOLEAN, INT64, DOUBLE -> null;
      case DATE -> LogicalTypeAnnotation.dateType();
      case LOCAL_TIMESTAMP, TIMESTAMP ->
          LogicalTypeAnnotation.timestampType(
              leaf == Type.Scalar.TIMESTAMP, LogicalTypeAnnotation.TimeUnit.MICROS);
      case STRING -> LogicalTypeAnnotation.stringType();
      case JSON -> LogicalTypeAnnotation.jsonType();
    };
  }

  private static void flatten(
      dev.joist.shaded.org.apache.parquet.schema.Type field, List<SchemaElement> elements) {
    SchemaElement element = new SchemaElement(field.getName());
    elements.add(
        element.setRepetition_type(FieldRepetitionType.valueOf(field.getRepetition().name())));
    if (field.getLogicalTypeAnnotation() != null) {
      annotate(element, field.getLogicalTypeAnnotation());
    }
    if (!field.isPrimitive()) {
      element.setNum_children(field.asGroupType().getFieldCount());
      field.asGroupType().getFields().forEach(child -> flatten(child, elements));
      return;
    }
    PrimitiveTypeName name = field.asPrimitiveType().getPrimitiveTypeName();
    element.setType(
        dev.joist.shaded.org.apache.parquet.format.Type.valueOf(
            name == PrimitiveTypeName.BINARY ? "BYTE_ARRAY" : name.name()));
    if (name == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      element.setType_length(field.asPrimitiveType().getTypeLength());
    }
  }

  /** Sets the logical type, and the converted type that older readers go by. */
  private static void annotate(SchemaElement element, LogicalTypeAnnotation annotation) {
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      element.setScale(decimal.getScale()).setPrecision(decimal.getPrecision());
      element
          .setConverted_type(ConvertedType.DECIMAL)
          .setLogicalType(LogicalTypes.DECIMAL(decimal.getScale(), decimal.getPrecision()));
    } else if (annotation instanceof TimestampLogicalTypeAnnotation time) {
      TimestampType micros =
          new TimestampType(time.isAdjustedToUTC(), TimeUnit.MICROS(new MicroSeconds()));
      element
          .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
          .setLogicalType(LogicalType.TIMESTAMP(micros));
    } else if (annotation instanceof DateLogicalTypeAnnotation) {
      element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalTypes.DATE);
    } else if (annotation instanceof JsonLogicalTypeAnnotation) {
      element.setConverted_type(ConvertedType.JSON).setLogicalType(LogicalTypes.JSON);
    } else if (annotation instanceof ListLogicalTypeAnnotation) {
      element.setConverted_type(ConvertedType.LIST).setLogicalType(LogicalTypes.LIST);
    } else if (annotation instanceof MapLogicalTypeAnnotation) {
      element.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalTypes.MAP);
    } else {
      element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalTypes.UTF8);
    }
  }
}
