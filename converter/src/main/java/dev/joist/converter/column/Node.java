package dev.joist.converter.column;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.Type;
import dev.joist.inference.shape.NarrowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field of the column tree, which is a schema in Parquet's form. Every field is optional unless
 * an Iceberg table requires it, and lists and maps have Parquet's three-level structure. Column
 * buffers, levels and the footer are all built from this tree.
 */
public final class Node {
  /**
   * The field ids and required fields of an Iceberg table. Each field is identified by the names on
   * its path from the root.
   *
   * @param narrowDecimals whether a decimal takes no more bytes than its precision needs
   * @param narrowTypes the columns that another engine gave a narrower type than Joist has
   */
  public record Fields(
      Map<List<String>, Integer> ids,
      Set<List<String>> required,
      boolean narrowDecimals,
      Map<List<String>, NarrowType> narrowTypes)
      implements Serializable {
    public static final Fields NONE =
        new Fields(Map.of(), Set.of(), /* narrowDecimals= */ false, Map.of());

    /** Returns the field ids and required fields of a tree that was built for a table. */
    public static Fields of(Node root) {
      Fields fields =
          new Fields(new HashMap<>(), new HashSet<>(), /* narrowDecimals= */ true, Map.of());
      for (Node node : root.withDescendants()) {
        List<String> names = PathStep.names(node.path);
        node.fieldId.ifPresent(id -> fields.ids.put(names, id));
        if (node != root && node.level().repetition() == PathStep.Repetition.REQUIRED) {
          fields.required.add(names);
        }
      }
      return fields;
    }
  }

  private final List<PathStep> path;
  private final Form form;
  private final @Nullable LeafType type;
  private final OptionalInt fieldId;
  private final List<Node> children;
  private final Map<String, Node> byName;

  private Node(
      List<PathStep> path,
      Form form,
      @Nullable LeafType type,
      OptionalInt fieldId,
      List<Node> children) {

    this.path = path;
    this.type = type;
    this.form = form;
    this.fieldId = fieldId;
    this.children = children;
    byName = children.isEmpty() ? Map.of() : new HashMap<>();
    for (Node child : children) {
      byName.put(child.level().name(), child);
    }
  }

  public static Node of(Type.Struct record) {
    return of(record, Fields.NONE);
  }

  public static Node of(Type.Struct record, Fields fields) {
    return build(
        record.accept(new FieldSpec.OfType("", fields.narrowDecimals())), List.of(), fields);
  }

  /** Returns the root of a tree with these top-level fields. */
  public static Node of(List<FieldSpec> fields) {
    return build(FieldSpec.struct("", fields), List.of(), Fields.NONE);
  }

  /** Returns the steps from the root down to this node. */
  public List<PathStep> path() {
    return path;
  }

  /** Returns the last step of {@link #path()}: this node's own name and repetition. */
  public PathStep level() {
    return path.get(path.size() - 1);
  }

  /** Returns the type of this node, which must be a leaf. */
  public LeafType type() {
    return requireNonNull(type);
  }

  public Form form() {
    return form;
  }

  public OptionalInt fieldId() {
    return fieldId;
  }

  public List<Node> children() {
    return children;
  }

  public @Nullable Node child(String name) {
    return byName.get(name);
  }

  /**
   * Returns whether rows stored under this node also fit a later schema, in which this node has the
   * child {@code level}. They fit if this node already has a child with that name and repetition.
   * They also fit if {@code level} is a new optional field of a struct, since that field is null in
   * those rows.
   */
  public boolean admits(PathStep level) {
    Node child = child(level.name());
    return child != null
        ? child.level().equals(level)
        : form == Form.STRUCT && level.repetition() == PathStep.Repetition.OPTIONAL;
  }

  /** Returns this node as a column. The node must be a leaf. */
  public Column column() {
    return new Column(path, type());
  }

  /** Returns the physical type of this node, which must be a leaf. */
  public Physical physical() {
    return type().physical();
  }

  /** Returns the leaf columns at or below this node, in the order of the file. */
  public List<Column> columns() {
    return withDescendants().stream().filter(node -> node.form.isLeaf()).map(Node::column).toList();
  }

  /** Returns this node and all its descendants, parents first. */
  public List<Node> withDescendants() {
    List<Node> nodes = new ArrayList<>();
    collect(nodes);
    return nodes;
  }

  /**
   * Returns a copy of this tree, pruned to the given columns. Only struct fields are removed, so a
   * map keeps both its key and its value.
   */
  public Node retain(Set<Column> columns) {
    List<Node> kept =
        children.stream()
            .filter(child -> form != Form.STRUCT || !Collections.disjoint(columns, child.columns()))
            .map(child -> child.retain(columns))
            .toList();
    return new Node(path, form, type, fieldId, kept);
  }

  private void collect(List<Node> nodes) {
    nodes.add(this);
    for (Node child : children) {
      child.collect(nodes);
    }
  }

  private static Node build(FieldSpec field, List<PathStep> path, Fields table) {
    List<Node> children = new ArrayList<>();
    for (FieldSpec child : field.children()) {
      List<PathStep> longer = new ArrayList<>(path);
      longer.add(child.level());
      if (!table.required().isEmpty() && table.required().contains(PathStep.names(longer))) {
        longer.set(path.size(), child.required().level());
      }
      NarrowType narrow =
          table.narrowTypes().isEmpty() ? null : table.narrowTypes().get(PathStep.names(longer));
      children.add(
          build(
              narrow == null ? child : FieldSpec.leaf("", LeafType.of(narrow)),
              List.copyOf(longer),
              table));
    }
    // The repeated group inside a list or map is no field of the table, so it has no id.
    Integer id =
        table.ids().isEmpty() || field.form() == Form.ENTRIES
            ? null
            : table.ids().get(PathStep.names(path));
    return new Node(
        path,
        field.form(),
        field.type(),
        id == null ? field.fieldId() : OptionalInt.of(id),
        children);
  }
}
