package dev.joist.converter.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.FieldSpec;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Which fields to read from a file, and as which types. A field of the schema that has a field id
 * takes the stored field with that id, as in an Iceberg table. Any other takes the stored field
 * with its name. A field that the file lacks is null, unless it has a constant.
 *
 * @param idOf gives the field id of a stored field, if it has one
 * @param constants for some leaves, the one value that they take if the file lacks them
 */
public record Projection(
    Node schema, Function<StoredField, OptionalInt> idOf, Map<Node, ByteSink> constants) {

  /** Returns a projection that goes by the field ids in the file itself, and has no constants. */
  public static Projection of(Node schema) {
    return new Projection(schema, StoredField::fieldId, Map.of());
  }

  /**
   * Returns a projection of all of a file's fields, with their stored types.
   *
   * @param extra top-level string fields to add to every row. A field that the file has too keeps
   *     the file's values.
   */
  public static Projection whole(ParquetReader file, Map<String, String> extra) {
    Map<String, FieldSpec> fields = new LinkedHashMap<>();
    file.schema().children().forEach(field -> fields.put(field.name(), field.toSpec()));
    extra.keySet().forEach(name -> fields.putIfAbsent(name, FieldSpec.leaf(name, LeafType.STRING)));
    Node schema = Node.of(List.copyOf(fields.values()));
    Map<Node, ByteSink> constants = new HashMap<>();
    extra.forEach(
        (name, text) -> {
          ByteSink value = new ByteSink();
          Physical.BYTE_ARRAY.writeBytes(text.getBytes(UTF_8), value);
          constants.put(requireNonNull(schema.child(name)), value);
        });
    return new Projection(schema, StoredField::fieldId, constants);
  }
}
