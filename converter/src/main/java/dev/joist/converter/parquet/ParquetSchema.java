package dev.joist.converter.parquet;

import dev.joist.converter.column.Form;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.parquet.format.ConvertedType;
import dev.joist.shaded.org.apache.parquet.format.FieldRepetitionType;
import dev.joist.shaded.org.apache.parquet.format.LogicalType;
import dev.joist.shaded.org.apache.parquet.format.LogicalTypes;
import dev.joist.shaded.org.apache.parquet.format.MicroSeconds;
import dev.joist.shaded.org.apache.parquet.format.NanoSeconds;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import dev.joist.shaded.org.apache.parquet.format.TimeUnit;
import dev.joist.shaded.org.apache.parquet.format.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
              case BOOLEAN, INT32, INT64, DOUBLE ->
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

  private static String annotate(Node node, SchemaElement element) {
    // In an Iceberg table, annotate JSON text as STRING rather than JSON, because the table's
    // schema declares the column as a string. Only Iceberg fields have a field id.
    Type type =
        node.form() == Form.JSON && node.fieldId().isPresent() ? Type.Scalar.STRING : node.type();
    return node.form() == Form.ENTRIES ? "" : type.accept(new Annotator(element));
  }

  /**
   * Sets a schema element's logical type, and the converted type that older readers use. Each
   * method returns the annotation as it is printed, or an empty string if there is none.
   */
  private record Annotator(SchemaElement element) implements Type.Visitor<String> {
    @Override
    public String scalar(Type.Scalar scalar) {
      return switch (scalar) {
        case BOOLEAN, INT64, DOUBLE -> "";
        case DATE -> set(LogicalTypes.DATE, ConvertedType.DATE, "DATE");
        case LOCAL_TIMESTAMP -> timestamp(false);
        case TIMESTAMP -> timestamp(true);
        case LOCAL_TIMESTAMP_NANOS -> nanos(false);
        case TIMESTAMP_NANOS -> nanos(true);
        case STRING -> set(LogicalTypes.UTF8, ConvertedType.UTF8, "STRING");
        case JSON -> set(LogicalTypes.JSON, ConvertedType.JSON, "JSON");
      };
    }

    @Override
    public String decimal(Type.Decimal decimal) {
      element.setScale(decimal.scale()).setPrecision(decimal.precision());
      return set(
          LogicalTypes.DECIMAL(decimal.scale(), decimal.precision()),
          ConvertedType.DECIMAL,
          decimal.toString().toUpperCase(Locale.ROOT));
    }

    @Override
    public String list(Type.ListOf list) {
      return set(LogicalTypes.LIST, ConvertedType.LIST, "LIST");
    }

    @Override
    public String map(Type.MapOf map) {
      return set(LogicalTypes.MAP, ConvertedType.MAP, "MAP");
    }

    @Override
    public String struct(Type.Struct struct) {
      return "";
    }

    private String timestamp(boolean instant) {
      return set(
          LogicalType.TIMESTAMP(new TimestampType(instant, TimeUnit.MICROS(new MicroSeconds()))),
          ConvertedType.TIMESTAMP_MICROS,
          "TIMESTAMP(MICROS," + instant + ")");
    }

    /**
     * Annotates a nanosecond timestamp. It gets only a logical type, since Parquet has no converted
     * type for nanoseconds.
     */
    private String nanos(boolean instant) {
      element.setLogicalType(
          LogicalType.TIMESTAMP(new TimestampType(instant, TimeUnit.NANOS(new NanoSeconds()))));
      return "TIMESTAMP(NANOS," + instant + ")";
    }

    private String set(LogicalType logical, ConvertedType converted, String name) {
      element.setLogicalType(logical).setConverted_type(converted);
      return name;
    }
  }
}
