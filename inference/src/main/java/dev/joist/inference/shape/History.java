package dev.joist.inference.shape;

import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * What the earlier loads of a table saw, path by path. It has counts, digits and forms, but no
 * value and no location. A {@link Shape} that is merged with it gives the types that all the input
 * would get at once.
 *
 * @param paths the summary of each path, parents first
 */
public record History(Map<FieldPath, Summary> paths) implements Serializable {
  public static final History NONE = new History(Map.of());

  /**
   * The part of one path's {@link Shape} that types depend on.
   *
   * @param rank the path's place in the order in which all paths were first seen
   * @param keysOfMap for a map, a number of distinct keys that it is known to exceed; otherwise -1
   */
  public record Summary(
      int rank,
      Map<Trait, Long> counts,
      int timeForms,
      int integerDigits,
      int scale,
      Set<Type> casts,
      int keysOfMap)
      implements Serializable {
    public static final int NO_MAP = -1;

    /**
     * Summarizes a shape that has been given a type. A map stays a map and a string a string,
     * whatever later loads bring.
     */
    public static Summary of(Shape shape, Type type, int rank) {
      Map<Trait, Long> counts = new EnumMap<>(Trait.class);
      for (Trait trait : Trait.ALL) {
        if (shape.count(trait) > 0) {
          counts.put(trait, shape.count(trait));
        }
      }
      int keys =
          Math.max(
              shape.keysWhenFolded(), Math.min(Shape.MOST_FIXED_KEYS, shape.members().size() - 1));
      return new Summary(
          rank,
          counts,
          TypeQueries.isString(type) ? TimeText.TEXT : shape.timeForms(),
          shape.integerDigits(),
          shape.scale(),
          Set.copyOf(shape.casts()),
          type.child(FieldPath.Each.MAP_VALUE).isPresent() ? keys : NO_MAP);
    }

    /** Summarizes a path that is cast to a type, and has had no value. */
    public static Summary ofCast(Type type) {
      return new Summary(Integer.MAX_VALUE, Map.of(), 0, 0, 0, Set.of(type), NO_MAP);
    }

    /** Returns a shape with these statistics, and nothing below it. */
    public Shape toShape() {
      Shape shape = Shape.ofRecords(Declared.NOTHING);
      addTo(shape);
      return shape;
    }

    void addTo(Shape shape) {
      counts.forEach((trait, count) -> shape.growingTally(trait).addEarlier(count));
      shape.rank = Math.min(shape.rank, rank);
      shape.timeForms |= timeForms;
      shape.timeSpellings = counts.containsKey(Trait.STRING) ? 0 : shape.timeSpellings;
      shape.integerDigits = Math.max(shape.integerDigits, integerDigits);
      shape.scale = Math.max(shape.scale, scale);
      casts.forEach(shape::noteCast);
      if (keysOfMap != NO_MAP) {
        shape.fold(keysOfMap);
      }
    }
  }
}
