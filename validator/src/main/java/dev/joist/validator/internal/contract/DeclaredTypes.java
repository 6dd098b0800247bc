package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.PathPattern;
import dev.joist.inference.shape.WildcardTypes;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies the types that the user declares, as with {@code --type}, on top of a contract (a JSON
 * Schema). Without a contract, they are applied to {@link Declared#NOTHING}.
 */
public final class DeclaredTypes {
  private DeclaredTypes() {}

  /**
   * Returns the contract with the declared types applied. An exact path wins over a pattern with
   * {@code **}.
   *
   * @throws JoistException if two declared types contradict each other
   */
  public static Declared over(Declared contract, Map<FieldPath, Declared> types) {
    Map<FieldPath, Declared> named = new LinkedHashMap<>(types);
    named.keySet().removeIf(FieldPath::isPattern);
    WildcardTypes wildcards = wildcards(types);
    Map<FieldPath, Declared> matched = new LinkedHashMap<>();
    findMatches(FieldPath.ROOT, contract, wildcards, matched);
    Declared declared = applyTypes(applyTypes(contract, matched), named);
    named.forEach(
        (path, type) -> {
          if (!declared.at(path).label().equals(type.label())) {
            throw contradiction(path);
          }
        });
    return declared.withWildcards(wildcards);
  }

  /**
   * Returns the record's declared fields plus the rescue column, a JSON column that receives values
   * which do not fit the schema.
   */
  public static Declared withRescue(Declared record, String column) {
    record
        .members()
        .forEach(
            (key, field) -> {
              if (key.equalsIgnoreCase(column) && !(key.equals(column) && field.isJson())) {
                throw new JoistException(
                    Option.RESCUE
                        + " needs a column of its own, but "
                        + FieldPath.ROOT.key(key)
                        + " is declared as "
                        + field.label());
              }
            });
    if (column.isBlank()) {
      throw new JoistException(Option.RESCUE + " takes the name of a column");
    }
    return record.with(
        List.of(new FieldPath.Key(column)),
        Declared.of(
            Declared.Form.LEAF,
            Type.Scalar.JSON,
            EnumSet.allOf(Kind.class),
            Set.of(Declared.Flag.RESCUE)));
  }

  /**
   * Returns whether the contract has a field that this path, or this {@code **} pattern, matches.
   */
  public static boolean isIn(Declared contract, FieldPath path) {
    if (!path.isPattern()) {
      return contract.at(path).form() != Declared.Form.NOTHING;
    }
    Map<FieldPath, Declared> matched = new HashMap<>();
    findMatches(
        FieldPath.ROOT, contract, WildcardTypes.NONE.and(PathPattern.of(path), contract), matched);
    return !matched.isEmpty();
  }

  private static WildcardTypes wildcards(Map<FieldPath, Declared> types) {
    WildcardTypes wildcards = WildcardTypes.NONE;
    for (Map.Entry<FieldPath, Declared> type : types.entrySet()) {
      if (type.getKey().isPattern()) {
        PathPattern pattern = PathPattern.of(type.getKey());
        // A pattern cannot combine ** (any depth) with * (every value of a map). To match it, Joist
        // would have to know which objects are maps while it checks values during the scan. But it
        // tells maps from structs only after the scan.
        if (pattern.steps().contains(FieldPath.Each.MAP_VALUE)) {
          throw new JoistException(
              Option.TYPE.givenAs(type.getKey())
                  + " must end in a key or [], and cannot have * beside **");
        }
        if (wildcards.entries().stream()
            .anyMatch(
                other ->
                    !other.field().equals(type.getValue())
                        && other.pattern().mayOverlap(pattern))) {
          throw contradiction(type.getKey());
        }
        wildcards = wildcards.and(pattern, type.getValue());
      }
    }
    return wildcards;
  }

  private static void findMatches(
      FieldPath path, Declared field, WildcardTypes wildcards, Map<FieldPath, Declared> found) {
    wildcards.match().ifPresent(type -> found.put(path, type));
    if (!wildcards.isEmpty()
        && wildcards.match().filter(type -> type.form() != field.form()).isEmpty()) {
      field
          .stepsDown()
          .forEach(
              step ->
                  findMatches(path.then(step), field.child(step), wildcards.after(step), found));
    }
  }

  private static Declared applyTypes(Declared base, Map<FieldPath, Declared> types) {
    for (FieldPath path :
        types.keySet().stream()
            .sorted(Comparator.comparingInt(path -> path.steps().size()))
            .toList()) {
      base = base.with(path.steps(), requireNonNull(types.get(path)));
    }
    return base;
  }

  private static JoistException contradiction(FieldPath path) {
    return new JoistException(
        "the type declared for " + path + " contradicts another declared type");
  }
}
