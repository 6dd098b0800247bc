package dev.joist.inference.typing;

import dev.joist.core.Kind;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.Trait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a type for each path from its {@link Shape}, the statistics of its values. A path that
 * breaks a rule still gets a lossless fallback type, because the user may downgrade the error to a
 * warning and store the data anyway. For example, a mix of numbers and strings falls back to JSON
 * text.
 *
 * @param times which strings can be dates and times
 * @param decimals whether numbers can be decimals
 * @param addsUnknown whether the key at a path gets a column although the contract (a JSON Schema)
 *     does not list it
 * @param table what the earlier loads saw, if the output is a table; otherwise null. A table's
 *     types follow from all its loads, and a key that is always null gets no column there.
 */
public record Typing(
    Times times, boolean decimals, Predicate<FieldPath> addsUnknown, @Nullable History table) {
  public static final Typing DEFAULT =
      new Typing(Times.USUAL, true, path -> false, /* table= */ null);

  /**
   * Which strings are taken for dates and times.
   *
   * @param inferred whether dates and times are inferred for fields with no declared type
   * @param normalized whether a time may be converted to UTC, and truncated to the fractional
   *     digits that its type can hold
   */
  public record Times(boolean inferred, boolean normalized) implements Serializable {
    public static final Times USUAL = new Times(/* inferred= */ true, /* normalized= */ false);
  }

  /** A path and its statistics, before its type is chosen. */
  private record PendingSite(FieldPath path, Shape shape, long places, Reshaper reshaper) {
    PendingSite below(FieldPath.Step step, Shape shape, long places) {
      return new PendingSite(path.then(step), shape, places, reshaper);
    }

    Site is(Type type, Site.Basis basis, List<Site> children) {
      return new Site(path, shape, type, basis, places, children, null);
    }

    Site is(Type leaf, Site.Basis basis) {
      return is(leaf, basis, List.of());
    }
  }

  /**
   * Chooses the type of every path, and returns the root {@link Site}, which stands for the record
   * and is a struct.
   */
  public Site resolve(Evidence evidence) {
    return resolve(evidence.shape(), evidence.feed().reshaper());
  }

  public Site resolve(Shape records, Reshaper reshaper) {
    Shape all = table == null ? records : records.after(table);
    return struct(
        new PendingSite(FieldPath.ROOT, all, records.count(Trait.OBJECT), reshaper),
        Site.Basis.VALUES);
  }

  /** Returns the type of a record as it is stored. */
  public Type.Struct columnsOf(Site record) {
    return (Type.Struct) (table == null ? record.type() : record.typeInTable());
  }

  /** Returns the type that inference gives a field with these statistics. */
  public Type typeOf(History.Summary field) {
    return site(new PendingSite(FieldPath.ROOT, field.toShape(), 0, Reshaper.NONE)).type();
  }

  /** Returns whether one decimal type holds all the numbers seen at a path. */
  public static boolean fitsDecimal(Shape shape) {
    return shape.count(Trait.NOT_FINITE) == 0
        && shape.integerDigits() + shape.scale() <= Type.Decimal.MAX_PRECISION;
  }

  private Site site(PendingSite pending) {
    Declared declared = pending.shape.declared();
    Site.Basis basis =
        declared.has(Declared.Flag.IMPLIED) ? Site.Basis.VALUES : Site.Basis.DECLARED;
    return switch (declared.form()) {
      case NOTHING ->
          castOf(pending.shape)
              .filter(cast -> holds(Declared.leaf(cast), pending.shape))
              .map(cast -> pending.is(cast, Site.Basis.CAST))
              .orElseGet(() -> inferred(pending));
      case LEAF ->
          new Site(
              pending.path,
              pending.shape,
              declared.leaf(),
              basis,
              pending.places,
              List.of(),
              declared.has(Declared.Flag.UNTYPED) ? inferred(pending) : null);
      case STRUCT -> struct(pending, basis);
      case LIST -> list(pending, basis);
      case MAP -> map(pending, basis);
    };
  }

  /**
   * Returns the type that all casts at a path agree on. Casts come from a recipe, a script that
   * transforms records. A table's recipe may change between loads, so there casts to several
   * decimals agree on the narrowest that covers them all.
   */
  private Optional<Type> castOf(Shape shape) {
    if (shape.casts().size() < 2) {
      return shape.casts().stream().findAny();
    }
    int integerDigits = 0;
    int scale = 0;
    for (Type cast : shape.casts()) {
      NumberCapacity decimal = NumberCapacity.of(Declared.leaf(cast));
      if (table == null || decimal.numbers() != NumberCapacity.Numbers.DECIMAL) {
        return Optional.empty();
      }
      integerDigits = Math.max(integerDigits, decimal.integerDigits());
      scale = Math.max(scale, decimal.scale());
    }
    return integerDigits + scale <= Type.Decimal.MAX_PRECISION
        ? Optional.of(new Type.Decimal(integerDigits + scale, scale))
        : Optional.empty();
  }

  /** Returns whether a cast's type can also store the uncast values at its path without loss. */
  private boolean holds(Declared cast, Shape shape) {
    int forms =
        times.normalized()
            ? cast.cuttingTimes().timeForms()
            : TimeForms.isTime(cast.leaf()) ? cast.timeForms() & ~TimeText.OFFSET : TimeForms.ALL;
    return cast.kinds().containsAll(shape.kinds())
        && shape.count(Trait.NOT_FINITE) == 0
        && NumberCapacity.of(cast).holdsAll(shape)
        && TimeForms.fit(shape.timeForms(), forms);
  }

  private Site inferred(PendingSite pending) {
    Set<Kind> kinds = pending.shape.kinds();
    if (kinds.size() > 1) {
      return pending.is(Type.Scalar.JSON, Site.Basis.UNION);
    }
    return switch (kinds.isEmpty() ? Kind.NULL : kinds.iterator().next()) {
      case NULL -> pending.is(Type.Scalar.JSON, Site.Basis.UNTYPED);
      case BOOLEAN -> pending.is(Type.Scalar.BOOLEAN, Site.Basis.VALUES);
      case STRING -> pending.is(stringType(pending.shape), Site.Basis.VALUES);
      case NUMBER -> number(pending);
      case OBJECT -> object(pending);
      case LIST -> list(pending, Site.Basis.VALUES);
    };
  }

  private Type stringType(Shape shape) {
    int forms =
        !times.inferred() ? TimeText.TEXT : shape.timeForms() & ~(TimeText.LOOSE | TimeText.FAR);
    if (times.normalized()) {
      forms =
          (forms & ~(TimeText.FINE | TimeText.OFFSET))
              | ((forms & TimeText.OFFSET) == 0 ? 0 : TimeText.UTC);
    }
    return switch (forms) {
      case TimeText.DATE -> Type.Scalar.DATE;
      case TimeText.LOCAL -> Type.Scalar.LOCAL_TIMESTAMP;
      case TimeText.UTC -> Type.Scalar.TIMESTAMP;
      default -> Type.Scalar.STRING;
    };
  }

  private Site number(PendingSite pending) {
    Shape shape = pending.shape;
    boolean fractions = shape.count(Trait.FRACTION) > 0;
    if (shape.count(fractions ? Trait.BEYOND_DOUBLE : Trait.BEYOND_INT64) == 0) {
      return pending.is(fractions ? Type.Scalar.DOUBLE : Type.Scalar.INT64, Site.Basis.VALUES);
    }
    return decimals && fitsDecimal(shape)
        ? pending.is(new Type.Decimal(Type.Decimal.MAX_PRECISION, shape.scale()), Site.Basis.VALUES)
        : pending.is(Type.Scalar.JSON, Site.Basis.NUMBER_RANGE);
  }

  private Site object(PendingSite pending) {
    if (pending.shape.isFolded() || pending.shape.keysAreData()) {
      return map(pending, Site.Basis.DYNAMIC_KEYS);
    }
    if (pending.shape.members().isEmpty()) {
      return pending.is(Type.Scalar.JSON, Site.Basis.UNTYPED);
    }
    Site struct = struct(pending, Site.Basis.VALUES);
    return table != null && hasCaseClash(pending.shape)
        ? new Site(
            pending.path,
            pending.shape,
            Type.Scalar.JSON,
            Site.Basis.CASE_CLASH,
            pending.places,
            List.of(),
            struct)
        : struct;
  }

  private static boolean hasCaseClash(Shape object) {
    Set<String> keys = new HashSet<>();
    return !object.members().keySet().stream()
        .allMatch(key -> keys.add(key.toLowerCase(Locale.ROOT)));
  }

  private Site list(PendingSite pending, Site.Basis basis) {
    Shape elements = pending.shape.elements();
    Site element = site(pending.below(FieldPath.Each.ELEMENT, elements, elements.presentInInput()));
    return pending.is(new Type.ListOf(element.type()), basis, List.of(element));
  }

  private Site map(PendingSite pending, Site.Basis basis) {
    Shape values = pending.shape.memberValues();
    Site value = site(pending.below(FieldPath.Each.MAP_VALUE, values, values.presentInInput()));
    return pending.is(new Type.MapOf(value.type()), basis, List.of(value));
  }

  private Site struct(PendingSite pending, Site.Basis basis) {
    List<Site> children = new ArrayList<>();
    List<Type.Field> fields = new ArrayList<>();
    for (String key : columnOrder(pending)) {
      Site child =
          site(
              pending.below(
                  new FieldPath.Key(key),
                  pending.shape.member(key),
                  pending.shape.countInInput(Trait.OBJECT)));
      children.add(child);
      fields.add(new Type.Field(key, child.type()));
    }
    return pending.is(new Type.Struct(fields), basis, children);
  }

  /**
   * Returns a struct's keys in column order. The order is:
   *
   * <ol>
   *   <li>keys whose position is fixed by a JSON Schema or an existing table;
   *   <li>input keys whose order is set by a recipe (a script that transforms records);
   *   <li>the other input keys, in the order first seen;
   *   <li>declared keys that never occur in the input.
   * </ol>
   */
  private Set<String> columnOrder(PendingSite pending) {
    Declared declared = pending.shape.declared();
    Set<String> keys = new LinkedHashSet<>();
    declared
        .members()
        .forEach(
            (key, member) -> {
              if (declared.isClosed() || member.has(Declared.Flag.PLACED)) {
                keys.add(key);
              }
            });
    Set<String> inferred =
        pending.shape.members().entrySet().stream()
            .filter(member -> !keys.contains(member.getKey()))
            .filter(
                member ->
                    !declared.isClosed() || addsUnknown.test(pending.path.key(member.getKey())))
            .sorted(Map.Entry.comparingByValue(Shape.BY_FIRST))
            .map(Map.Entry::getKey)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    pending.reshaper.keyOrder(pending.path).stream().filter(inferred::contains).forEach(keys::add);
    keys.addAll(inferred);
    keys.addAll(declared.members().keySet());
    // The rescue column holds the values that fit no other column. Put it last, so that its
    // position does not depend on which record first needs it.
    declared
        .rescueColumn()
        .filter(column -> !declared.isClosed() && keys.remove(column))
        .ifPresent(keys::add);
    return keys;
  }
}
