package dev.joist.validator.internal.contract;

import dev.joist.core.json.JsonFile;
import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.internal.constraint.Constraints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Compares the constraints that two contracts (JSON Schemas) put on one field. A constraint that
 * only one contract has is a breaking change, unless the other contract's constraints imply it. For
 * example, {@code minimum: 2} implies {@code minimum: 1}.
 */
final class ConstraintDiff {
  /**
   * Groups the keywords that must be compared as a unit, by mapping each to its group's main
   * keyword. For example, {@code then} maps to {@code if}, because it means nothing alone.
   */
  private static final Map<String, String> GROUPS =
      Map.of(
          "then",
          "if",
          "else",
          "if",
          "minContains",
          "contains",
          "maxContains",
          "contains",
          "items",
          "prefixItems",
          "properties",
          "additionalProperties",
          "patternProperties",
          "additionalProperties");

  /** One keyword, or one group of keywords that belong together, as a schema of its own. */
  private record Clause(String name, Map<String, Object> schema) {
    Object value() {
      return schema.getOrDefault(name, schema);
    }

    /**
     * Returns the permitted values if this clause is an {@code enum} or a {@code const}, and
     * otherwise empty.
     */
    Optional<List<Object>> listed() {
      return name.equals("enum")
          ? Optional.of(JsonFile.elements(value()))
          : name.equals("const") ? Optional.of(List.of(value())) : Optional.empty();
    }

    @Override
    public String toString() {
      return Constraints.describe(name, schema.size() == 1 ? value() : schema);
    }
  }

  private ConstraintDiff() {}

  static List<Difference> between(
      FieldPath path,
      List<Declared.Constraint> oldConstraints,
      List<Declared.Constraint> laterConstraints) {
    List<Clause> old = clauses(oldConstraints);
    List<Clause> later = clauses(laterConstraints);
    List<Clause> gone = new ArrayList<>(old);
    gone.removeAll(later);
    List<Difference> changes = new ArrayList<>();
    for (Clause clause : later) {
      if (!old.contains(clause)) {
        Optional<Clause> before =
            gone.stream().filter(other -> other.name().equals(clause.name())).findFirst();
        before.ifPresent(gone::remove);
        changes.add(
            new Difference(
                path,
                !followsFrom(old, clause),
                before.filter(other -> !followsFrom(later, other)).isPresent(),
                before.map(other -> other + " becomes " + clause).orElse(clause + " is added")));
      }
    }
    gone.forEach(
        clause ->
            changes.add(
                new Difference(path, false, !followsFrom(later, clause), clause + " is removed")));
    return changes;
  }

  private static boolean followsFrom(List<Clause> others, Clause clause) {
    boolean vacuous =
        clause.name().matches("min(Length|Items|Properties)")
            && clause.value().toString().equals("0");
    return vacuous || others.stream().anyMatch(other -> implies(other, clause));
  }

  private static List<Clause> clauses(List<Declared.Constraint> constraints) {
    List<Clause> clauses = new ArrayList<>();
    for (Declared.Constraint constraint : constraints) {
      Map<String, Map<String, Object>> groups = new LinkedHashMap<>();
      // The meaning of unevaluatedProperties and unevaluatedItems depends on all their sibling
      // keywords. A schema that uses either is therefore compared as a whole, not keyword by
      // keyword.
      Optional<String> whole =
          constraint.schema().keySet().stream()
              .filter(UnevaluatedKeywords.KEYWORDS::contains)
              .findFirst();
      constraint
          .schema()
          .forEach(
              (keyword, value) ->
                  groups
                      .computeIfAbsent(
                          whole.orElse(GROUPS.getOrDefault(keyword, keyword)),
                          name -> new LinkedHashMap<>())
                      .put(keyword, value));
      groups.forEach((name, schema) -> clauses.add(new Clause(name, schema)));
    }
    return clauses;
  }

  private static boolean implies(Clause old, Clause later) {
    Optional<List<Object>> values = old.listed();
    if (values.isPresent()) {
      // Null is skipped, because a change in nullability is reported separately.
      Constraints check =
          new Constraints(List.of(new Declared.Constraint(later.schema(), "", false)));
      return values.get().stream()
          .allMatch(value -> value.equals(JsonFile.NULL) || check.accepts(value));
    }
    if (old.value() instanceof JsonFile.Numeral before
        && later.value() instanceof JsonFile.Numeral now) {
      return boundImplies(old.name(), before.value(), later.name(), now.value());
    }
    return later.name().equals("uniqueItems") && later.value().equals(false);
  }

  private static boolean boundImplies(
      String oldName, BigDecimal before, String laterName, BigDecimal now) {
    String bound = inclusive(laterName);
    if (!inclusive(oldName).equals(bound)) {
      return false;
    }
    if (bound.equals("multipleof")) {
      return now.signum() > 0 && before.remainder(now).signum() == 0;
    }
    int slack = bound.startsWith("min") ? before.compareTo(now) : now.compareTo(before);
    return slack > 0
        || (slack == 0 && (oldName.startsWith("exclusive") || !laterName.startsWith("exclusive")));
  }

  private static String inclusive(String keyword) {
    return keyword.replace("exclusive", "").toLowerCase(Locale.ROOT);
  }
}
