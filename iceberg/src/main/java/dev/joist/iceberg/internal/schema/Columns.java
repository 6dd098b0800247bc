package dev.joist.iceberg.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.validator.output.ColumnFlag;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg schema translated for Joist: the {@link Declared} types that records are checked
 * against, and the field id of each column.
 */
public final class Columns {
  private final Set<Integer> json;
  private final Map<Integer, FieldPath> paths = new HashMap<>();
  private final Map<FieldPath, Integer> ids = new HashMap<>(Map.of(FieldPath.ROOT, -1));
  private final Node.Fields fields =
      new Node.Fields(
          new HashMap<>(), new HashSet<>(), /* narrowDecimals= */ true, new HashMap<>());
  private final Declared declared;

  /**
   * The ids of the identifier fields and of the structs above them. Iceberg makes these fields
   * required, but this class does not mark them NOT NULL. Joist already checks primary keys for
   * nulls, so the same null would be reported twice.
   */
  private final Set<Integer> keyFieldIds = new HashSet<>();

  /**
   * @throws JoistException if the schema has a column that Joist cannot write
   */
  public Columns(Schema schema, Map<String, String> properties) {
    json =
        new HashSet<>(
            JoistProperties.ids(properties, JoistProperties.JSON_COLUMNS).orElse(List.of()));
    Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
    schema
        .identifierFieldIds()
        .forEach(
            id -> Stream.iterate(id, Objects::nonNull, parents::get).forEach(keyFieldIds::add));
    declared = struct(schema.asStruct(), FieldPath.ROOT, List.of());
  }

  /** Returns the columns of a table, or none if there is no table yet. */
  public static Columns of(@Nullable TableMetadata table) {
    return table == null
        ? new Columns(new Schema(), Map.of())
        : new Columns(table.schema(), JoistProperties.properties(table));
  }

  public Declared declared() {
    return declared;
  }

  public Node.Fields fields() {
    return fields;
  }

  public Optional<Integer> id(FieldPath path) {
    return Optional.ofNullable(ids.get(path));
  }

  /** Returns the path of every column, list element and map value, and of every struct. */
  public Set<FieldPath> paths() {
    return Set.copyOf(paths.values());
  }

  /**
   * Returns the Parquet fields of rows that are checked against {@code checked}. A column that is
   * not marked as stored there will be replaced, so it loses its narrow type and may be null.
   */
  public Node.Fields fieldsUnder(Declared checked) {
    Predicate<List<String>> stays =
        names ->
            path(requireNonNull(fields.ids().get(names)))
                .flatMap(checked::memberAt)
                .map(column -> column.has(ColumnFlag.STORED))
                .orElse(false);
    Map<List<String>, NarrowType> narrowTypes = new HashMap<>(fields.narrowTypes());
    narrowTypes.keySet().removeIf(stays.negate());
    return new Node.Fields(
        fields.ids(),
        fields.required().stream().filter(stays).collect(Collectors.toSet()),
        fields.narrowDecimals(),
        narrowTypes);
  }

  public Optional<FieldPath> path(int id) {
    return Optional.ofNullable(paths.get(id));
  }

  Set<Integer> json() {
    return json;
  }

  private Declared field(Types.NestedField field, FieldPath path, List<String> names) {
    paths.put(field.fieldId(), path);
    ids.put(path, field.fieldId());
    note(field, names);
    if (field.initialDefault() != null || field.writeDefault() != null) {
      throw refusal(path, "has a default, which Joist would not apply");
    }
    Declared plain =
        switch (field.type().typeId()) {
          case STRUCT -> struct(field.type().asStructType(), path, names);
          case LIST ->
              container(
                  Declared.Form.LIST,
                  Kind.LIST,
                  field(
                      field.type().asListType().fields().get(0),
                      path.element(),
                      below(names, "list", "element")));
          case MAP -> map(field.type().asMapType(), path, names);
          default -> leaf(field, path, names);
        };
    Set<Kind> kinds = EnumSet.copyOf(plain.kinds());
    Set<Declared.Mark> flags = new HashSet<>(Set.of(ColumnFlag.STORED, Declared.Flag.PLACED));
    flags.addAll(plain.flags());
    if (field.isRequired() && !keyFieldIds.contains(field.fieldId())) {
      kinds.remove(Kind.NULL);
      flags.add(ColumnFlag.NOT_NULL);
    }
    return new Declared(
        plain.form(), plain.leaf(), kinds, flags, plain.members(), plain.required(), List.of());
  }

  private Declared leaf(Types.NestedField field, FieldPath path, List<String> names) {
    Optional<NarrowType> narrow = IcebergTypes.narrowTypeOf(field.type());
    if (narrow.isPresent()) {
      fields.narrowTypes().put(names, narrow.get());
      return narrow.get().declared();
    }
    return Declared.leaf(
        json.contains(field.fieldId())
            ? Type.Scalar.JSON
            : IcebergTypes.toJoist(field.type())
                .orElseThrow(
                    () ->
                        refusal(
                            path, "is of type " + field.type() + ", which Joist does not write")));
  }

  private Declared struct(Types.StructType struct, FieldPath path, List<String> names) {
    Map<String, Declared> members = new LinkedHashMap<>();
    Set<String> required = new LinkedHashSet<>();
    for (Types.NestedField field : struct.fields()) {
      members.put(field.name(), field(field, path.key(field.name()), below(names, field.name())));
      if (field.isRequired() && !keyFieldIds.contains(field.fieldId())) {
        required.add(field.name());
      }
    }
    return new Declared(
        Declared.Form.STRUCT,
        Type.Scalar.JSON,
        EnumSet.of(Kind.OBJECT, Kind.NULL),
        Set.of(ColumnFlag.STORED, Declared.Flag.OPEN),
        members,
        required,
        List.of());
  }

  private Declared map(Types.MapType map, FieldPath path, List<String> names) {
    if (!map.keyType().equals(Types.StringType.get())) {
      throw refusal(path, "is a map whose keys are not strings, as those of JSON are");
    }
    note(map.fields().get(0), below(names, "key_value", "key"));
    return container(
        Declared.Form.MAP,
        Kind.OBJECT,
        field(map.fields().get(1), path.mapValue(), below(names, "key_value", "value")));
  }

  private void note(Types.NestedField field, List<String> names) {
    fields.ids().put(names, field.fieldId());
    if (field.isRequired()) {
      fields.required().add(names);
    }
  }

  private static Declared container(Declared.Form form, Kind kind, Declared entry) {
    return new Declared(
        form,
        Type.Scalar.JSON,
        EnumSet.of(kind, Kind.NULL),
        Set.of(),
        Map.of(Declared.ENTRY, entry),
        Set.of(),
        List.of());
  }

  private static List<String> below(List<String> names, String... more) {
    return Stream.concat(names.stream(), Stream.of(more)).toList();
  }

  private static JoistException refusal(FieldPath path, String cause) {
    return new JoistException("the table's column " + path + " " + cause);
  }
}
