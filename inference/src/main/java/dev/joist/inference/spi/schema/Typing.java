package dev.joist.inference.spi.schema;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.inference.Type;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.shape.Sighting;
import dev.joist.inference.spi.shape.Trait;
import dev.joist.inference.spi.tape.TimeText;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses types. Every path gets one, even where a rule objects: the type that stores its values
 * without loss if the finding is allowed.
 *
 * @param dates whether strings can be dates and times
 * @param decimals whether numbers can be decimals
 */
public record Typing(boolean dates, boolean decimals) {
  public static final Typing DEFAULT = new Typing(true, true);

  /** An object with no more distinct keys than this is always a struct. */
  public static final int MOST_FIXED_KEYS = 100;

  /** Keys are data if an object holds less than one in this many of them, on average. */
  private static final int SPARSENESS = 10;

  /** Returns the site of the record, whose type is a struct. */
  public Site resolve(Shape records) {
    return struct(FieldPath.ROOT, records, records.count(Trait.OBJECT));
  }

  private Site site(FieldPath path, Shape shape, long places) {
    Set<Kind> kinds = shape.kinds();
    if (kinds.size() != 1) {
      return json(path, shape, kinds.isEmpty() ? Site.Basis.UNTYPED : Site.Basis.UNION, places);
    }
    return switch (kinds.iterator().next()) {
      case NULL -> json(path, shape, Site.Basis.UNTYPED, places);
      case BOOLEAN -> leaf(path, shape, Type.Scalar.BOOLEAN, places);
      case STRING -> leaf(path, shape, stringType(shape), places);
      case NUMBER -> number(path, shape, places);
      case OBJECT -> object(path, shape, places);
      case LIST -> list(path, shape, places);
    };
  }

  private Type stringType(Shape shape) {
    return switch (dates ? shape.timeForms() & ~TimeText.SPACED : TimeText.TEXT) {
      case TimeText.DATE -> Type.Scalar.DATE;
      case TimeText.LOCAL -> Type.Scalar.LOCAL_TIMESTAMP;
      case TimeText.UTC -> Type.Scalar.TIMESTAMP;
      default -> Type.Scalar.STRING;
    };
  }

  private Site number(FieldPath path, Shape shape, long places) {
    boolean fractions = shape.count(Trait.FRACTION) > 0;
    if (shape.count(fractions ? Trait.BEYOND_DOUBLE : Trait.BEYOND_INT64) == 0) {
      return leaf(path, shape, fractions ? Type.Scalar.DOUBLE : Type.Scalar.INT64, places);
    }
    return decimals && fitsDecimal(shape)
        ? leaf(path, shape, new Type.Decimal(Type.Decimal.MAX_PRECISION, shape.scale()), places)
        : json(path, shape, Site.Basis.NUMBER_RANGE, places);
  }

  /** Returns whether one decimal type holds all the numbers of a shape. */
  public static boolean fitsDecimal(Shape shape) {
    return shape.count(Trait.NOT_FINITE) == 0
        && shape.integerDigits() + shape.scale() <= Type.Decimal.MAX_PRECISION;
  }

  private Site list(FieldPath path, Shape shape, long places) {
    Shape elements = shape.elements();
    Site element = site(path.element(), elements, elements.present());
    return new Site(
        path, shape, new Type.ListOf(element.type()), Site.Basis.VALUES, places, List.of(element));
  }

  private Site object(FieldPath path, Shape shape, long places) {
    if (shape.isFolded() || keysAreData(shape)) {
      Shape values = shape.memberValues();
      Site value = site(path.mapValue(), values, values.present());
      return new Site(
          path,
          shape,
          new Type.MapOf(value.type()),
          Site.Basis.DYNAMIC_KEYS,
          places,
          List.of(value));
    }
    return shape.members().isEmpty()
        ? json(path, shape, Site.Basis.UNTYPED, places)
        : struct(path, shape, places);
  }

  private static boolean keysAreData(Shape object) {
    long keys = object.members().size();
    if (keys <= MOST_FIXED_KEYS) {
      return false;
    }
    long pairs = 0;
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (Shape member : object.members().values()) {
      pairs += member.present();
      kinds.addAll(member.kinds());
    }
    return kinds.size() <= 1 && pairs * SPARSENESS < keys * object.count(Trait.OBJECT);
  }

  private Site struct(FieldPath path, Shape shape, long places) {
    Map<Sighting, Map.Entry<String, Shape>> inOrderSeen = new TreeMap<>();
    for (Map.Entry<String, Shape> member : shape.members().entrySet()) {
      inOrderSeen.put(member.getValue().first(), member);
    }
    List<Site> children = new ArrayList<>();
    List<Type.Field> fields = new ArrayList<>();
    for (Map.Entry<String, Shape> member : inOrderSeen.values()) {
      Site child = site(path.key(member.getKey()), member.getValue(), shape.count(Trait.OBJECT));
      children.add(child);
      fields.add(new Type.Field(member.getKey(), child.type()));
    }
    return new Site(path, shape, new Type.Struct(fields), Site.Basis.VALUES, places, children);
  }

  private static Site leaf(FieldPath path, Shape shape, Type type, long places) {
    return new Site(path, shape, type, Site.Basis.VALUES, places, List.of());
  }

  private static Site json(FieldPath path, Shape shape, Site.Basis basis, long places) {
    return new Site(path, shape, Type.Scalar.JSON, basis, places, List.of());
  }
}
