package dev.joist.validator.internal.contract;

import dev.joist.core.Kind;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.validator.output.ColumnFlag;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges a table's existing columns with the contract (a JSON Schema) and the declared types. A
 * record must satisfy both sides. Where both give a field a type, the table's type is used, unless
 * the user has asked to change it.
 */
public final class TableOverlay {
  private TableOverlay() {}

  public static Declared of(Declared asked, Declared stored, FieldPath path) {
    if (stored.form() == Declared.Form.NOTHING) {
      return stored.has(Declared.Flag.PLACED)
          ? unstored(asked).and(Declared.Flag.PLACED)
          : unstored(asked);
    }
    if (asked.has(Declared.Flag.RESCUE)) {
      if (!stored.isJson()) {
        throw new JoistException(
            Option.RESCUE
                + " needs a column of its own, but the table has "
                + path
                + " as "
                + stored.label());
      }
      return asked;
    }
    boolean saysNoType = asked.form() == Declared.Form.NOTHING || asked.has(Declared.Flag.UNTYPED);
    if (!saysNoType && (stored.has(ColumnFlag.UNTYPED) || asksForAnotherType(asked, stored))) {
      return retyped(asked, stored, path);
    }
    if (!saysNoType && !isCompatible(asked, stored)) {
      throw new JoistException(
          path
              + " is declared as "
              + asked.label()
              + ", but the table has it as "
              + stored.label()
              + "; "
              + (asked.form() == Declared.Form.LEAF
                  ? Advice.type(path, asked.label())
                  : Option.REBUILD)
              + " changes the column");
    }
    Declared parts = saysNoType ? Declared.NOTHING.withWildcards(asked.wildcards()) : asked;
    Map<String, Declared> members = new LinkedHashMap<>();
    for (FieldPath.Step step : stored.stepsDown()) {
      String name = step instanceof FieldPath.Key key ? key.name() : Declared.ENTRY;
      Declared member = of(parts.child(step), stored.child(step), path.then(step));
      members.put(
          name,
          parts.isClosed() && !parts.members().containsKey(name)
              ? member.and(ColumnFlag.UNLISTED)
              : member);
    }
    parts.members().forEach((name, member) -> members.putIfAbsent(name, unstored(member)));

    Set<Kind> kinds = EnumSet.copyOf(stored.kinds());
    kinds.retainAll(asked.kinds());
    Set<Declared.Mark> flags = union(stored.flags(), parts.flags());
    flags.removeAll(List.of(Declared.Flag.IMPLIED, Declared.Flag.UNTYPED));
    if (parts.isClosed()) {
      flags.remove(Declared.Flag.OPEN);
    }
    // A declared field keeps the form of the containers around it, as it does outside a table.
    if (!saysNoType
        || !members.values().stream().allMatch(member -> member.has(ColumnFlag.INFERRED))) {
      flags.remove(ColumnFlag.INFERRED);
    }
    if (flags.contains(ColumnFlag.INFERRED)) {
      flags.add(Declared.Flag.UTC_ONLY);
    }
    return new Declared(
        stored.form(),
        stored.leaf(),
        kinds,
        flags,
        members,
        union(stored.required(), parts.required()),
        asked.constraints(),
        asked.wildcards());
  }

  private static boolean asksForAnotherType(Declared asked, Declared stored) {
    return asked.has(Declared.Flag.REQUESTED)
        && (asked.form() != stored.form()
            || !asked.leaf().equals(stored.leaf())
            || NarrowType.of(stored).isPresent());
  }

  /** Returns the declaration of a column that gets the asked type, in its old place. */
  private static Declared retyped(Declared asked, Declared stored, FieldPath path) {
    String change =
        path + " is declared as " + asked.label() + ", but the table has it as " + stored.label();
    if (stored.has(ColumnFlag.FROZEN)) {
      throw new JoistException(change + ", and a table with a second branch changes no type");
    }
    if (stored.has(ColumnFlag.ARRANGES_ROWS)) {
      throw new JoistException(
          change
              + "; it gives the rows their key, order or partition, so change it with "
              + Option.REBUILD
              + Option.either(" ", " and ")
              + Advice.type(path, asked.label()));
    }
    Declared column = unstored(asked).and(Declared.Flag.PLACED);
    if (!stored.has(ColumnFlag.NOT_NULL)) {
      return column;
    }
    Set<Kind> kinds = EnumSet.copyOf(column.kinds());
    kinds.remove(Kind.NULL);
    return new Declared(
        column.form(),
        column.leaf(),
        kinds,
        column.and(ColumnFlag.NOT_NULL).flags(),
        column.members(),
        column.required(),
        column.constraints(),
        column.wildcards());
  }

  /**
   * Returns the type and constraints to use for a field that the table has no column for. They are
   * the contract's, except for any part marked {@code x-joist-untyped}, which means that its type
   * is not yet known. Such a part is left undeclared, so that its type is inferred from the input.
   * The table can then add the column once a value arrives.
   */
  private static Declared unstored(Declared asked) {
    if (asked.has(Declared.Flag.UNTYPED)) {
      return Declared.NOTHING.withWildcards(asked.wildcards());
    }
    Map<String, Declared> members = new LinkedHashMap<>(asked.members());
    members.replaceAll((name, member) -> unstored(member));
    return new Declared(
        asked.form(),
        asked.leaf(),
        asked.kinds(),
        asked.flags(),
        members,
        asked.required(),
        asked.constraints(),
        asked.wildcards());
  }

  /**
   * Returns whether the existing column's type can stand in for the declared type. For example, any
   * numeric column can stand in for a declared number, and a timestamp column for a declared
   * string.
   */
  private static boolean isCompatible(Declared asked, Declared stored) {
    return asked.form() == stored.form()
        && (asked.leaf().equals(stored.leaf())
            || stored.isJson()
            || (!asked.isJson()
                && asked.kinds().contains(Kind.NUMBER)
                && stored.kinds().contains(Kind.NUMBER))
            || (TypeQueries.isString(asked.leaf()) && TimeForms.isTime(stored.leaf())));
  }

  private static <T> Set<T> union(Set<T> first, Set<T> second) {
    Set<T> both = new LinkedHashSet<>(first);
    both.addAll(second);
    return both;
  }
}
