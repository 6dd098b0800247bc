package dev.joist.validator.internal.contract;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NumberCapacity;
import java.util.ArrayList;
import java.util.List;

/** Compares two contracts (JSON Schemas), field by field. */
public final class ContractDiff {
  private final List<Difference> changes = new ArrayList<>();

  private ContractDiff() {}

  public static List<Difference> between(Declared old, Declared later) {
    ContractDiff diff = new ContractDiff();
    diff.contents(FieldPath.ROOT, old, later);
    return diff.changes;
  }

  private void field(FieldPath path, Declared old, Declared later) {
    if (old.form() != later.form() || !old.leaf().equals(later.leaf())) {
      changes.add(
          new Difference(
              path, true, true, "its type changes from " + old.label() + " to " + later.label()));
      return;
    }
    for (Kind kind : Kind.values()) {
      takes(path, kind.phrase(), old.kinds().contains(kind), later.kinds().contains(kind));
    }
    takes(
        path,
        "numbers that need rounding",
        old.has(Declared.Flag.ROUNDED),
        later.has(Declared.Flag.ROUNDED));
    takes(path, "fractions", takesFractions(old), takesFractions(later));
    takes(
        path,
        "times spelled outside RFC 3339",
        !old.has(Declared.Flag.RFC_3339),
        !later.has(Declared.Flag.RFC_3339));
    contents(path, old, later);
  }

  private void contents(FieldPath path, Declared old, Declared later) {
    changes.addAll(ConstraintDiff.between(path, old.constraints(), later.constraints()));
    if (old.form() == Declared.Form.STRUCT) {
      members(path, old, later);
    } else if (old.form() != Declared.Form.LEAF) {
      FieldPath.Step step =
          old.form() == Declared.Form.LIST ? FieldPath.Each.ELEMENT : FieldPath.Each.MAP_VALUE;
      field(path.then(step), old.child(step), later.child(step));
    }
  }

  private void members(FieldPath path, Declared old, Declared later) {
    old.members()
        .forEach(
            (key, member) -> {
              Declared successor = later.members().get(key);
              boolean required = later.required().contains(key);
              if (successor == null) {
                changes.add(
                    new Difference(
                        path.key(key), true, old.required().contains(key), "it is removed"));
                return;
              }
              if (required != old.required().contains(key)) {
                changes.add(
                    new Difference(
                        path.key(key),
                        required,
                        !required,
                        required ? "it is now required" : "it is no longer required"));
              }
              field(path.key(key), member, successor);
            });
    later
        .members()
        .forEach(
            (key, member) -> {
              if (!old.members().containsKey(key)) {
                boolean required = later.required().contains(key);
                changes.add(
                    new Difference(
                        path.key(key),
                        required,
                        true,
                        "it is added, as "
                            + (required ? "a required " : "an optional ")
                            + member.label()));
              }
            });
    if (!shared(old, later).equals(shared(later, old))) {
      changes.add(new Difference(path, false, false, "its columns change their order"));
    }
  }

  private void takes(FieldPath path, String what, boolean before, boolean now) {
    if (before != now) {
      changes.add(
          new Difference(
              path, before, now, (now ? "it now takes " : "it no longer takes ") + what));
    }
  }

  private static boolean takesFractions(Declared field) {
    NumberCapacity capacity = NumberCapacity.of(field);
    return !field.has(Declared.Flag.INTEGRAL)
        && !(capacity.numbers() == NumberCapacity.Numbers.DECIMAL && capacity.scale() == 0);
  }

  private static List<String> shared(Declared struct, Declared other) {
    return struct.members().keySet().stream().filter(other.members()::containsKey).toList();
  }
}
