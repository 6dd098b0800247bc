package dev.joist.converter.parquet;

import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.inference.FieldPath;
import dev.joist.shaded.org.apache.parquet.format.ConvertedType;
import dev.joist.shaded.org.apache.parquet.format.FieldRepetitionType;
import dev.joist.shaded.org.apache.parquet.format.LogicalType;
import dev.joist.shaded.org.apache.parquet.format.LogicalTypes;
import dev.joist.shaded.org.apache.parquet.format.MicroSeconds;
import dev.joist.shaded.org.apache.parquet.format.NanoSeconds;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import dev.joist.shaded.org.apache.parquet.format.TimeType;
import dev.joist.shaded.org.apache.parquet.format.TimeUnit;
import dev.joist.shaded.org.apache.parquet.format.TimestampType;
import dev.joist.shaded.org.apache.parquet.format.UUIDType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts a tree of {@link Node}s to the schema elements of a Parquet footer, or to the text that
 * Parquet's tools print.
 */
public final class ParquetSchema {
  private ParquetSchema() {}

  /**
   * Returns the schema as the text of a Parquet message type. A name that is not a plain identifier
   * is quoted.
   */
  public static String print(Node root) {
    StringBuilder out = new StringBuilder("message schema {\n");
    root.children().forEach(child -> print(child, out));
    return out.append("}\n").toString();
  }

  static List<SchemaElement> elements(Node root) {
    List<SchemaElement> elements = new ArrayList<>();
    for (Node node : root.withDescendants()) {
      SchemaElement element = new SchemaElement(node == root ? "schema" : node.level().name());
      if (node != root) {
        element.setRepetition_type(FieldRepetitionType.valueOf(node.level().repetition().name()));
      }
      if (node.form().isLeaf()) {
        element.setType(typeOf(node.physical()));
        if (node.physical().is(Physical.Name.FIXED_LEN_BYTE_ARRAY)) {
          element.setType_length(node.physical().width());
        }
      } else {
        element.setNum_children(node.children().size());
      }
      node.fieldId().ifPresent(element::setField_id);
      annotate(node, element);
      elements.add(element);
    }
    return elements;
  }

  static dev.joist.shaded.org.apache.parquet.format.Type typeOf(Physical physical) {
    return dev.joist.shaded.org.apache.parquet.format.Type.valueOf(physical.name().name());
  }

  private static void print(Node node, StringBuilder out) {
    String margin = "  ".repeat(node.path().size());
    String type =
        !node.form().isLeaf()
            ? "group"
            : switch (node.physical().name()) {
              case BYTE_ARRAY -> "binary";
              case FIXED_LEN_BYTE_ARRAY -> "fixed_len_byte_array(" + node.physical().width() + ")";
              case BOOLEAN, INT32, INT64, INT96, FLOAT, DOUBLE ->
                  node.physical().name().name().toLowerCase(Locale.ROOT);
            };
    String annotation = annotate(node, new SchemaElement());
    out.append(
        margin
            + node.level().repetition().name().toLowerCase(Locale.ROOT)
            + " "
            + type
            + " "
            + FieldPath.ROOT.key(node.level().name())
            + (annotation.isEmpty() ? "" : " (" + annotation + ")"));
    out.append(node.form().isLeaf() ? ";\n" : " {\n");
    node.children().forEach(child -> print(child, out));
    out.append(node.form().isLeaf() ? "" : margin + "}\n");
  }

  /**
   * Sets a schema element's logical type, and the converted type that older readers use. Returns
   * the annotation as it is printed, or an empty string if there is none.
   */
  private static String annotate(Node node, SchemaElement element) {
    if (node.form().isLeaf()) {
      // In an Iceberg table, annotate JSON text as STRING rather than JSON, because the table's
      // schema declares the column as a string. Only Iceberg fields have a field id.
      boolean isJsonInTable = node.form() == Form.JSON && node.fieldId().isPresent();
      return annotate(isJsonInTable ? LeafType.STRING : node.type(), element);
    }
    return node.form() == Form.LIST
        ? set(element, LogicalTypes.LIST, ConvertedType.LIST, "LIST")
        : node.form() == Form.MAP ? set(element, LogicalTypes.MAP, ConvertedType.MAP, "MAP") : "";
  }

  private static String annotate(LeafType type, SchemaElement element) {
    return switch (type.logical()) {
      case BOOLEAN, INTEGER, FLOATING_POINT, BINARY -> "";
      case DECIMAL ->
          set(
              element.setScale(type.scale()).setPrecision(type.precision()),
              LogicalTypes.DECIMAL(type.scale(), type.precision()),
              ConvertedType.DECIMAL,
              type.toString().toUpperCase(Locale.ROOT));
      case DATE -> set(element, LogicalTypes.DATE, ConvertedType.DATE, "DATE");
      case TIME_OF_DAY ->
          set(
              element,
              LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))),
              ConvertedType.TIME_MICROS,
              "TIME(MICROS,false)");
      case TIMESTAMP, LOCAL_TIMESTAMP -> annotateTimestamp(type, element);
      case STRING -> set(element, LogicalTypes.UTF8, ConvertedType.UTF8, "STRING");
      case JSON -> set(element, LogicalTypes.JSON, ConvertedType.JSON, "JSON");
      case UUID -> set(element, LogicalType.UUID(new UUIDType()), null, "UUID");
      case UNSIGNED_INTEGER, INTERVAL ->
          throw new IllegalArgumentException("neither Joist nor Iceberg has the type " + type);
    };
  }

  private static String annotateTimestamp(LeafType type, SchemaElement element) {
    boolean isInstant = type.is(LeafType.Logical.TIMESTAMP);
    boolean hasNanos = type.scale() == LeafType.NANOS;
    TimeUnit unit =
        hasNanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
    // Parquet has no converted type for nanoseconds.
    return set(
        element,
        LogicalType.TIMESTAMP(new TimestampType(isInstant, unit)),
        hasNanos ? null : ConvertedType.TIMESTAMP_MICROS,
        "TIMESTAMP(" + (hasNanos ? "NANOS," : "MICROS,") + isInstant + ")");
  }

  private static String set(
      SchemaElement element, LogicalType logical, @Nullable ConvertedType converted, String name) {
    element.setLogicalType(logical).setConverted_type(converted);
    return name;
  }
}
