package dev.joist.iceberg.internal.schema;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/**
 * Turns a primary key into Iceberg's <a
 * href="https://iceberg.apache.org/spec/#identifier-field-ids">identifier fields</a>. Each
 * identifier field must be a required primitive other than a float or double, inside required
 * structs.
 */
public final class IdentifierFields {
  private IdentifierFields() {}

  /**
   * Returns the fields that must be required in a new table: the primary key fields and the structs
   * above them, each as a path of names. Returns none if any key field cannot be an identifier
   * field.
   */
  public static Set<List<String>> requiredFor(List<FieldPath> key, Type.Struct schema) {
    Set<List<String>> required = new HashSet<>();
    for (FieldPath field : key) {
      if (schema
          .at(field)
          .filter(type -> TypeQueries.isLeaf(type) && !TypeQueries.isFloatingPoint(type))
          .isEmpty()) {
        return Set.of();
      }
      List<String> names =
          field.steps().stream().map(step -> ((FieldPath.Key) step).name()).toList();
      IntStream.rangeClosed(1, names.size())
          .forEach(depth -> required.add(names.subList(0, depth)));
    }
    return required;
  }

  /**
   * Returns the schema of a new table, with its primary key fields as identifier fields if their
   * types allow that.
   */
  static Schema newSchema(Type.Struct columns, List<FieldPath> key) {
    Set<List<String>> required = requiredFor(key, columns);
    List<Types.NestedField> fields =
        require(IcebergTypes.of(columns).asStructType(), List.of(), required).fields();
    Columns ids = new Columns(new Schema(fields), Map.of());
    return new Schema(
        fields,
        required.isEmpty()
            ? Set.of()
            : key.stream().map(field -> ids.id(field).orElseThrow()).collect(Collectors.toSet()));
  }

  private static Types.StructType require(
      Types.StructType struct, List<String> above, Set<List<String>> required) {
    List<Types.NestedField> fields = new ArrayList<>();
    for (Types.NestedField field : struct.fields()) {
      List<String> names = Stream.concat(above.stream(), Stream.of(field.name())).toList();
      fields.add(
          !required.contains(names)
              ? field
              : Types.NestedField.required(
                  field.fieldId(),
                  field.name(),
                  field.type().isStructType()
                      ? require(field.type().asStructType(), names, required)
                      : field.type()));
    }
    return Types.StructType.of(fields);
  }
}
