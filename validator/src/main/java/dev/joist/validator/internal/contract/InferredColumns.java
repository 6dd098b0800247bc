package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.output.ColumnFlag;
import dev.joist.validator.output.TableColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Lets the types of a table's {@link ColumnFlag#INFERRED} columns follow the data. Records are
 * checked against such a column's present type, but its next type is inferred as if nothing were
 * declared.
 */
public final class InferredColumns {
  private InferredColumns() {}

  /**
   * Returns a table's columns with the mark only on those that can follow the data in this run. A
   * leaf cannot if inference would now give its history another type, as after another engine
   * changed it, or under other options.
   *
   * @param follows false if no column may follow the data
   */
  public static Declared confirmed(TableColumns table, Typing typing, boolean follows) {
    return confirmed(table.columns(), FieldPath.ROOT, table.history(), typing, follows);
  }

  /** Returns the declaration for inference: {@code checked} without the inferred columns' types. */
  public static Declared undeclared(Declared checked, History history) {
    Map<FieldPath, List<FieldPath>> keys =
        history.paths().keySet().stream()
            .filter(path -> path.last() instanceof FieldPath.Key)
            .sorted(
                Comparator.comparingInt(path -> requireNonNull(history.paths().get(path)).rank()))
            .collect(Collectors.groupingBy(FieldPath::parent));
    return undeclared(checked, FieldPath.ROOT, keys);
  }

  private static Declared confirmed(
      Declared column, FieldPath path, History history, Typing typing, boolean follows) {
    History.Summary seen = history.paths().get(path);
    boolean isConfirmed =
        follows
            && seen != null
            && (column.form() != Declared.Form.LEAF
                || column.isJson()
                || column.leaf().equals(typing.typeOf(seen)));
    return (isConfirmed ? column : column.without(ColumnFlag.INFERRED).without(ColumnFlag.UNTYPED))
        .withEachMember(
            (step, member) -> confirmed(member, path.then(step), history, typing, follows));
  }

  private static Declared undeclared(
      Declared column, FieldPath path, Map<FieldPath, List<FieldPath>> keys) {
    if (column.has(ColumnFlag.INFERRED)) {
      return Declared.NOTHING.withWildcards(column.wildcards()).and(Declared.Flag.PLACED);
    }
    Declared typed =
        column.withEachMember((step, member) -> undeclared(member, path.then(step), keys));
    return column.form() == Declared.Form.STRUCT && !column.isClosed()
        ? withNullKeys(typed, keys.getOrDefault(path, List.of()))
        : typed;
  }

  /**
   * Keeps the places of the keys that have had only nulls, so that their columns go where they
   * would at once.
   */
  private static Declared withNullKeys(Declared struct, List<FieldPath> firstSeenFirst) {
    Map<String, List<String>> nullKeysBefore = new HashMap<>();
    List<String> waiting = new ArrayList<>();
    for (FieldPath path : firstSeenFirst) {
      String key = ((FieldPath.Key) path.last()).name();
      if (struct.members().containsKey(key)) {
        nullKeysBefore.put(key, waiting);
        waiting = new ArrayList<>();
      } else {
        waiting.add(key);
      }
    }
    Map<String, Declared> members = new LinkedHashMap<>();
    struct
        .members()
        .forEach(
            (key, member) -> {
              nullKeysBefore
                  .getOrDefault(key, List.of())
                  .forEach(
                      nullKey -> members.put(nullKey, Declared.NOTHING.and(Declared.Flag.PLACED)));
              members.put(key, member);
            });
    return struct.withMembers(members);
  }
}
