package dev.joist.inference.typing;

import dev.joist.core.Kind;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Capacity;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Sighting;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.Trait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Chooses types. Every path gets one, even where a rule objects: the type that stores its values
 * without loss if the finding is allowed.
 *
 * @param times which strings can be dates and times
 * @param decimals whether numbers can be decimals
 * @param addsUnknown whether a key that a contract lacks, at this path, gets a column
 * @param storesUntyped whether a field that never showed a type gets one, of JSON text
 */
public record Typing(
    Times times, boolean decimals, Predicate<FieldPath> addsUnknown, boolean storesUntyped) {
  public static final Typing DEFAULT = new Typing(Times.USUAL, true, path -> false, true);

  /**
   * Which strings are taken for dates and times.
   *
   * @param inferred whether any are, in a field that is not declared
   * @param normalized whether a time may lose its offset, and digits that its type cannot hold
   */
  public record Times(boolean inferred, boolean normalized) implements Serializable {
    public static final Times USUAL = new Times(/* inferred= */ true, /* normalized= */ false);
  }

  /** A path and its evidence, before it has a type. */
  private record Spot(FieldPath path, Shape shape, long places, Reshaper reshaper) {
    Spot below(FieldPath.Step step, Shape shape, long places) {
      return new Spot(path.then(step), shape, places, reshaper);
    }

    Site is(Type type, Site.Basis basis, List<Site> children) {
      return new Site(path, shape, type, basis, places, children, null);
    }

    Site is(Type leaf, Site.Basis basis) {
      return is(leaf, basis, List.of());
    }
  }

  /** Returns the site of the record, whose type is a struct. */
  public Site resolve(Evidence evidence) {
    return resolve(evidence.shape(), evidence.feed().reshaper());
  }

  public Site resolve(Shape records, Reshaper reshaper) {
    return struct(
        new Spot(FieldPath.ROOT, records, records.count(Trait.OBJECT), reshaper),
        Site.Basis.VALUES);
  }

  /** Returns the type of a record as it is stored. */
  public Type.Struct columnsOf(Site record) {
    return (Type.Struct) (storesUntyped ? record.type() : record.typedPart());
  }

  /** Returns whether one decimal type holds all the numbers of a shape. */
  public static boolean fitsDecimal(Shape shape) {
    return shape.count(Trait.NOT_FINITE) == 0
        && shape.integerDigits() + shape.scale() <= Type.Decimal.MAX_PRECISION;
  }

  private Site site(Spot spot) {
    Declared declared = spot.shape.declared();
    Site.Basis basis =
        declared.has(Declared.Flag.IMPLIED) ? Site.Basis.VALUES : Site.Basis.DECLARED;
    return switch (declared.form()) {
      case NOTHING ->
          isCast(spot.shape)
              ? spot.is(spot.shape.casts().iterator().next(), Site.Basis.CAST)
              : inferred(spot);
      case LEAF ->
          new Site(
              spot.path,
              spot.shape,
              declared.leaf(),
              basis,
              spot.places,
              List.of(),
              declared.has(Declared.Flag.UNTYPED) ? inferred(spot) : null);
      case STRUCT -> struct(spot, basis);
      case LIST -> list(spot, basis);
      case MAP -> map(spot, basis);
    };
  }

  /** Other values can join those that were cast, and the column must lose nothing of them. */
  private boolean isCast(Shape shape) {
    if (shape.casts().size() != 1) {
      return false;
    }
    Declared cast = Declared.leaf(shape.casts().iterator().next());
    int forms =
        times.normalized()
            ? cast.cuttingTimes().timeForms()
            : TimeForms.isTime(cast.leaf()) ? cast.timeForms() & ~TimeText.OFFSET : TimeForms.ALL;
    return cast.kinds().containsAll(shape.kinds())
        && shape.count(Trait.NOT_FINITE) == 0
        && Capacity.of(cast).holdsAll(shape)
        && TimeForms.fit(shape.timeForms(), forms);
  }

  private Site inferred(Spot spot) {
    Set<Kind> kinds = spot.shape.kinds();
    if (kinds.size() > 1) {
      return spot.is(Type.Scalar.JSON, Site.Basis.UNION);
    }
    return switch (kinds.isEmpty() ? Kind.NULL : kinds.iterator().next()) {
      case NULL -> spot.is(Type.Scalar.JSON, Site.Basis.UNTYPED);
      case BOOLEAN -> spot.is(Type.Scalar.BOOLEAN, Site.Basis.VALUES);
      case STRING -> spot.is(stringType(spot.shape), Site.Basis.VALUES);
      case NUMBER -> number(spot);
      case OBJECT -> object(spot);
      case LIST -> list(spot, Site.Basis.VALUES);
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

  private Site number(Spot spot) {
    Shape shape = spot.shape;
    boolean fractions = shape.count(Trait.FRACTION) > 0;
    if (shape.count(fractions ? Trait.BEYOND_DOUBLE : Trait.BEYOND_INT64) == 0) {
      return spot.is(fractions ? Type.Scalar.DOUBLE : Type.Scalar.INT64, Site.Basis.VALUES);
    }
    return decimals && fitsDecimal(shape)
        ? spot.is(new Type.Decimal(Type.Decimal.MAX_PRECISION, shape.scale()), Site.Basis.VALUES)
        : spot.is(Type.Scalar.JSON, Site.Basis.NUMBER_RANGE);
  }

  private Site object(Spot spot) {
    if (spot.shape.isFolded() || spot.shape.keysAreData()) {
      return map(spot, Site.Basis.DYNAMIC_KEYS);
    }
    return spot.shape.members().isEmpty()
        ? spot.is(Type.Scalar.JSON, Site.Basis.UNTYPED)
        : struct(spot, Site.Basis.VALUES);
  }

  private Site list(Spot spot, Site.Basis basis) {
    Shape elements = spot.shape.elements();
    Site element = site(spot.below(FieldPath.Each.ELEMENT, elements, elements.present()));
    return spot.is(new Type.ListOf(element.type()), basis, List.of(element));
  }

  private Site map(Spot spot, Site.Basis basis) {
    Shape values = spot.shape.memberValues();
    Site value = site(spot.below(FieldPath.Each.MAP_VALUE, values, values.present()));
    return spot.is(new Type.MapOf(value.type()), basis, List.of(value));
  }

  private Site struct(Spot spot, Site.Basis basis) {
    List<Site> children = new ArrayList<>();
    List<Type.Field> fields = new ArrayList<>();
    for (String key : columnOrder(spot)) {
      Site child =
          site(
              spot.below(
                  new FieldPath.Key(key), spot.shape.member(key), spot.shape.count(Trait.OBJECT)));
      children.add(child);
      fields.add(new Type.Field(key, child.type()));
    }
    return spot.is(new Type.Struct(fields), basis, children);
  }

  /**
   * A contract's or a table's keys come first, then the others in a recipe's order or as seen, then
   * any that never came.
   */
  private Set<String> columnOrder(Spot spot) {
    Declared declared = spot.shape.declared();
    Set<String> keys = new LinkedHashSet<>();
    declared
        .members()
        .forEach(
            (key, member) -> {
              if (declared.isClosed() || member.has(Declared.Flag.PLACED)) {
                keys.add(key);
              }
            });
    Map<Sighting, String> seen = new TreeMap<>();
    spot.shape
        .members()
        .forEach(
            (key, member) -> {
              if (!keys.contains(key)
                  && (!declared.isClosed() || addsUnknown.test(spot.path.key(key)))) {
                seen.put(member.first(), key);
              }
            });
    Set<String> inferred = new LinkedHashSet<>(seen.values());
    spot.reshaper.keyOrder(spot.path).stream().filter(inferred::contains).forEach(keys::add);
    keys.addAll(inferred);
    keys.addAll(declared.members().keySet());
    // Its place must not depend on which record first needs it.
    declared
        .rescueColumn()
        .filter(column -> !declared.isClosed() && keys.remove(column))
        .ifPresent(keys::add);
    return keys;
  }
}
