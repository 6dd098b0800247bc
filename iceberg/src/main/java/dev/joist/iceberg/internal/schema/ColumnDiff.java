package dev.joist.iceberg.internal.schema;

import dev.joist.iceberg.ColumnChange;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.TypeQueries;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How the schema of a batch differs from a table's columns. */
public final class ColumnDiff {
  private final Declared stored;
  private final Declared checked;
  private final List<FieldPath> added = new ArrayList<>();
  private final List<ColumnChange> changed = new ArrayList<>();
  private final List<FieldPath> dropped = new ArrayList<>();
  private final Set<FieldPath> replaced = new LinkedHashSet<>();

  /**
   * @param checked what the batch was declared as, which alone shows whether a {@link NarrowType}
   *     stays
   * @param mayDrop whether a column that the schema lacks is dropped. Otherwise the batch just has
   *     no values for it.
   */
  ColumnDiff(Declared stored, Type.Struct schema, Declared checked, boolean mayDrop) {
    this.stored = stored;
    this.checked = checked;
    compare(schema, FieldPath.ROOT);
    if (!mayDrop && !dropped.isEmpty() && !replaced.isEmpty()) {
      throw new JoistException(
          "the table's column "
              + dropped.get(0)
              + " has no type that Joist can write, so no other column can change its type");
    }
    if (!mayDrop) {
      dropped.clear();
    }
    Set<FieldPath> all = Set.copyOf(replaced);
    replaced.removeIf(path -> path.ancestors().stream().anyMatch(all::contains));
  }

  /** Returns the paths of the new columns. A new struct is listed without its fields. */
  public List<FieldPath> added() {
    return added;
  }

  public List<ColumnChange> changed() {
    return changed;
  }

  /** Returns the columns that the batch's schema lacks. Only a rebuild has any. */
  public List<FieldPath> dropped() {
    return dropped;
  }

  /**
   * Returns the fields that get a new id for a change of type, as does all inside them. Iceberg
   * cannot replace just the element of a list or the value of a map, so each is a field of a
   * struct.
   */
  public Set<FieldPath> replaced() {
    return replaced;
  }

  /** Returns whether the column at a path ceases to exist under its present id. */
  boolean removes(FieldPath path) {
    return Stream.concat(dropped.stream(), replaced.stream()).anyMatch(path::startsWith);
  }

  private void compare(Type type, FieldPath path) {
    Declared column = stored.memberAt(path).orElse(null);
    if (column == null) {
      added.add(path);
      return;
    }
    if (!column.hasFormOf(type) || !NarrowType.of(column).equals(NarrowType.of(checked.at(path)))) {
      changed.add(new ColumnChange(path, column.label(), type.label()));
      FieldPath field = path;
      while (!(field.last() instanceof FieldPath.Key)) {
        field = field.parent();
      }
      replaced.add(field);
      return;
    }
    Map<FieldPath.Step, Type> parts = TypeQueries.partsOf(type);
    parts.forEach((step, part) -> compare(part, path.then(step)));
    column.stepsDown().stream()
        .filter(step -> !parts.containsKey(step))
        .map(path::then)
        .forEach(dropped::add);
  }
}
