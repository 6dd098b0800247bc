package dev.joist.inference.typing;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.FieldSummary;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field path of the input, with its {@link Shape} (the statistics of its values) and the type
 * chosen for it.
 *
 * @param basis why the path has that type
 * @param places how many objects could have had this field, whether or not they did. For a list's
 *     elements or a map's values, the number of those elements or values
 * @param children a struct's keys in order, or a list's elements, or a map's values
 * @param learned null unless the contract (a JSON Schema) marks the field's type as not yet known.
 *     In that case, a second site for this path, whose type is inferred from the values. Under
 *     {@link Basis#CASE_CLASH}, the struct that the field would otherwise be
 */
public record Site(
    FieldPath path,
    Shape shape,
    Type type,
    Basis basis,
    long places,
    List<Site> children,
    @Nullable Site learned) {
  /** Why a site has its type. */
  public enum Basis {
    /** The type was inferred from the values. */
    VALUES,
    /** A JSON Schema or the user declared the type. */
    DECLARED,
    /** A recipe (a script that transforms records) cast the values to the type. */
    CAST,
    /**
     * The type is JSON text, because the values are of several JSON kinds, such as numbers and
     * strings.
     */
    UNION,
    /** The type is JSON text, because no value showed a type, as when all are null. */
    UNTYPED,
    /** The type is JSON text, because no number type holds all the values. */
    NUMBER_RANGE,
    /** The type is a map, because the object's keys are data, such as ids. */
    DYNAMIC_KEYS,
    /**
     * The type is JSON text, because the object has keys that differ only by case, which a table's
     * struct cannot have.
     */
    CASE_CLASH
  }

  /**
   * Returns whether this site is a struct's field or a map's values, and not a list's elements or
   * the record itself.
   */
  public boolean isKeyed() {
    return !path.isRoot() && !isElement();
  }

  public boolean isElement() {
    return !path.isRoot() && path.last() == FieldPath.Each.ELEMENT;
  }

  /** Returns the field's name, if this site is a field of a struct. */
  public Optional<String> key() {
    return !path.isRoot() && path.last() instanceof FieldPath.Key key
        ? Optional.of(key.name())
        : Optional.empty();
  }

  /**
   * Returns whether this site has a known type, rather than only nulls or empty containers. A list
   * has a known type only if its elements do.
   */
  public boolean isTyped() {
    return basis != Basis.UNTYPED && (!TypeQueries.isList(type) || children.get(0).isTyped());
  }

  /**
   * Returns whether a table has a column for this key. It has none as long as all values are null.
   */
  public boolean hasColumnInTable() {
    boolean isPlacedMap =
        shape.declared().form() == Declared.Form.MAP && shape.declared().has(Declared.Flag.PLACED);
    return isPlacedMap
        || shape.count(Trait.OBJECT) + shape.count(Trait.LIST) > 0
        || (TypeQueries.isLeaf(type)
            ? basis != Basis.UNTYPED
            : children.stream().anyMatch(Site::hasColumnInTable));
  }

  /**
   * Returns whether a table stores this site as JSON text only because no value has shown its type.
   */
  public boolean isUntypedInTable() {
    return basis == Basis.UNTYPED
        || (TypeQueries.isStruct(type)
            && !path.isRoot()
            && children.stream().noneMatch(Site::hasColumnInTable));
  }

  /** Returns this site's type without the keys that have no column in a table. */
  public Type typeInTable() {
    return isUntypedInTable()
        ? Type.Scalar.JSON
        : switch (type.form()) {
          case LEAF -> type;
          case LIST -> new Type.ListOf(children.get(0).typeInTable());
          case MAP -> new Type.MapOf(children.get(0).typeInTable());
          case STRUCT ->
              new Type.Struct(
                  children.stream()
                      .filter(Site::hasColumnInTable)
                      .map(field -> new Type.Field(field.key().orElseThrow(), field.typeInTable()))
                      .toList());
        };
  }

  /** Returns what a table must remember of the paths below this one, to type its later loads. */
  public History history() {
    List<Site> sites = new ArrayList<>();
    collectHistory(sites);
    Map<FieldPath, Integer> ranks = new HashMap<>();
    sites.stream()
        .sorted(Comparator.comparing(Site::shape, Shape.BY_FIRST))
        .forEach(site -> ranks.put(site.path, ranks.size()));
    Map<FieldPath, History.Summary> paths = new LinkedHashMap<>();
    sites.forEach(
        site ->
            paths.put(
                site.path,
                History.Summary.of(site.shape, site.type, requireNonNull(ranks.get(site.path)))));
    return new History(paths);
  }

  /**
   * Returns how many Parquet leaf columns this site needs. If a struct had so many keys that the
   * scan stopped tracking them, its exact count is unknown. It then counts as 10,001, which exceeds
   * the limit of 10,000 columns.
   */
  public int columns() {
    if (TypeQueries.isStruct(type) && shape.isFolded()) {
      return Limits.COLUMNS + 1;
    }
    int columns =
        switch (type.form()) {
          case LEAF, MAP -> 1; // A map has a column for its keys.
          case STRUCT, LIST -> children.isEmpty() ? 1 : 0;
        };
    for (Site child : children) {
      columns += child.columns();
    }
    return columns;
  }

  /** Returns whether this site needs more than 10,000 columns, the limit for a record. */
  public boolean hasTooManyColumns() {
    return columns() > Limits.COLUMNS;
  }

  /** Returns this site and all below it, parents first. */
  public List<Site> withDescendants() {
    List<Site> sites = new ArrayList<>();
    collect(sites);
    return sites;
  }

  /** Returns the summary of each field below this site, parents first. */
  public List<FieldSummary> summaries() {
    return withDescendants().stream().skip(1).map(Site::summary).toList();
  }

  private FieldSummary summary() {
    Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      long count = shape.tally(kind).countInInput();
      if (count > 0) {
        counts.put(kind, count);
      }
    }
    Set<FieldSummary.Mark> marks = EnumSet.noneOf(FieldSummary.Mark.class);
    if (TypeQueries.isInstant(type)
        && !TypeQueries.hasNanos(type)
        && (shape.timeForms() & TimeText.LOOSE) != 0) {
      marks.add(FieldSummary.Mark.LOOSE_TIMES);
    }
    if (basis == Basis.UNTYPED) {
      marks.add(FieldSummary.Mark.UNTYPED);
    }
    if (shape.declared().has(Declared.Flag.RESCUE)) {
      marks.add(FieldSummary.Mark.RESCUE);
    }
    Optional<String> declared =
        basis == Basis.DECLARED ? Optional.of(shape.declared().label()) : Optional.empty();
    List<FieldSummary> inferred =
        learned == null
                || basis != Basis.DECLARED
                || learned.basis == Basis.UNTYPED
                || learned.hasTooManyColumns()
            ? List.of()
            : learned.withDescendants().stream().map(Site::summary).toList();
    return new FieldSummary(
        path,
        type,
        declared,
        places,
        Collections.unmodifiableMap(counts),
        Collections.unmodifiableSet(marks),
        inferred);
  }

  private void collectHistory(List<Site> sites) {
    for (Site child : basis == Basis.CASE_CLASH ? requireNonNull(learned).children : children) {
      sites.add(child);
      child.collectHistory(sites);
    }
  }

  private void collect(List<Site> sites) {
    sites.add(this);
    for (Site child : children) {
      child.collect(sites);
    }
  }
}
