package dev.joist.converter.column;

import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Describes a field from which a {@link Node} of the column tree is built. Unlike a node, it does
 * not know its path, so a schema can be put together from its leaves upwards.
 *
 * @param type the type of a leaf; null for any other field
 */
public record FieldSpec(
    PathStep level,
    OptionalInt fieldId,
    Form form,
    @Nullable LeafType type,
    List<FieldSpec> children) {

  public static FieldSpec leaf(String name, LeafType type) {
    return new FieldSpec(optional(name), OptionalInt.empty(), Form.of(type), type, List.of());
  }

  public static FieldSpec struct(String name, List<FieldSpec> fields) {
    return group(optional(name), Form.STRUCT, fields);
  }

  /** Returns a list in Parquet's three-level structure. The element's own name is not used. */
  public static FieldSpec list(String name, FieldSpec element) {
    return container(name, Form.LIST, "list", element.named("element"));
  }

  /** Returns a map in Parquet's three-level structure. The names of key and value are not used. */
  public static FieldSpec map(String name, FieldSpec key, FieldSpec value) {
    return container(
        name, Form.MAP, "key_value", key.named("key").required(), value.named("value"));
  }

  public FieldSpec withId(int id) {
    return new FieldSpec(level, OptionalInt.of(id), form, type, children);
  }

  /** Returns this field as one that cannot be null. */
  public FieldSpec required() {
    return at(new PathStep(level.name(), PathStep.Repetition.REQUIRED));
  }

  private FieldSpec named(String name) {
    return at(new PathStep(name, level.repetition()));
  }

  private FieldSpec at(PathStep other) {
    return new FieldSpec(other, fieldId, form, type, children);
  }

  private static FieldSpec container(String name, Form form, String entries, FieldSpec... parts) {
    PathStep repeated = new PathStep(entries, PathStep.Repetition.REPEATED);
    return group(optional(name), form, List.of(group(repeated, Form.ENTRIES, List.of(parts))));
  }

  private static FieldSpec group(PathStep level, Form form, List<FieldSpec> children) {
    return new FieldSpec(level, OptionalInt.empty(), form, null, children);
  }

  private static PathStep optional(String name) {
    return new PathStep(name, PathStep.Repetition.OPTIONAL);
  }

  /** Describes a field that has this name and one of Joist's own types. */
  record OfType(String name, boolean narrowDecimals) implements Type.Visitor<FieldSpec> {
    @Override
    public FieldSpec scalar(Type.Scalar scalar) {
      return leaf(name, LeafType.of(scalar));
    }

    @Override
    public FieldSpec decimal(Type.Decimal decimal) {
      return leaf(
          name,
          narrowDecimals
              ? LeafType.narrowDecimal(decimal.precision(), decimal.scale())
              : LeafType.wideDecimal(decimal.precision(), decimal.scale()));
    }

    @Override
    public FieldSpec list(Type.ListOf list) {
      return FieldSpec.list(name, list.element().accept(this));
    }

    @Override
    public FieldSpec map(Type.MapOf map) {
      return FieldSpec.map(name, leaf(name, LeafType.STRING), map.value().accept(this));
    }

    @Override
    public FieldSpec struct(Type.Struct struct) {
      List<FieldSpec> fields = new ArrayList<>();
      for (Type.Field field : struct.fields()) {
        fields.add(field.type().accept(new OfType(field.name(), narrowDecimals)));
      }
      return FieldSpec.struct(name, fields);
    }
  }
}
