package dev.joist.iceberg.internal.evidence;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import dev.joist.validator.output.ColumnFlag;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a table remembers of all its loads, so that its types do not depend on how its data was cut
 * into batches.
 *
 * @param inferred the columns whose types Joist inferred. No other column changes its type unasked.
 * @param untyped those of them that are JSON text only because no value has shown a type
 */
public record TableEvidence(History history, Set<FieldPath> inferred, Set<FieldPath> untyped) {
  public static final TableEvidence NONE = new TableEvidence(History.NONE, Set.of(), Set.of());

  /**
   * Returns a table's columns with the marks that say how each may change.
   *
   * @param arranging the columns that only a rebuild changes
   * @param isFrozen whether no column can change
   */
  public Declared mark(Declared columns, Set<FieldPath> arranging, boolean isFrozen) {
    return mark(columns, FieldPath.ROOT, arranging, isFrozen);
  }

  /**
   * Returns the evidence once a batch is loaded.
   *
   * @param record the types that the batch and this evidence gave together
   * @param stored the columns that the table had
   * @param asked what the user declared for this load. Such a column stays declared.
   */
  public TableEvidence after(Site record, Declared stored, Declared asked) {
    TableEvidence next = new TableEvidence(record.history(), new HashSet<>(), new HashSet<>());
    for (Site site : record.withDescendants()) {
      FieldPath path = site.path();
      Declared declared = asked.at(path);
      boolean isUndeclared =
          declared.form() == Declared.Form.NOTHING || declared.has(Declared.Flag.UNTYPED);
      boolean isNew =
          stored.memberAt(path).filter(column -> column.form() != Declared.Form.NOTHING).isEmpty();
      if (path.isRoot() || !(isNew || inferred.contains(path))) {
        continue;
      }
      if (site.isUntypedInTable()
          || (isUndeclared
              && untyped.contains(path)
              && site.shape().presentInInput() == site.shape().countInInput(Trait.NULL))) {
        next.inferred.add(path);
        next.untyped.add(path);
      } else if (isUndeclared && !hasLostItsKeys(site)) {
        next.inferred.add(path);
      }
    }
    return next;
  }

  /**
   * Returns this evidence with what another history says about some fields, and about all inside
   * them.
   */
  public TableEvidence knowing(History other, Collection<FieldPath> fields) {
    Predicate<FieldPath> isInside = path -> fields.stream().anyMatch(path::startsWith);
    Map<FieldPath, History.Summary> paths = new LinkedHashMap<>(history.paths());
    paths.keySet().removeIf(isInside);
    other
        .paths()
        .forEach(
            (path, summary) -> {
              if (isInside.test(path)) {
                paths.put(path, summary);
              }
            });
    return new TableEvidence(new History(paths), inferred, untyped);
  }

  /**
   * Returns this evidence with that of some paths taken from an older one. {@code destination} says
   * where each old path is now, if it is unchanged.
   */
  public TableEvidence keeping(
      TableEvidence old, Function<FieldPath, Optional<FieldPath>> destination) {
    TableEvidence next =
        new TableEvidence(
            new History(new LinkedHashMap<>(history.paths())),
            new HashSet<>(inferred),
            new HashSet<>(untyped));
    old.history
        .paths()
        .forEach(
            (from, summary) ->
                destination
                    .apply(from)
                    .filter(
                        to -> to.parent().isRoot() || next.history.paths().containsKey(to.parent()))
                    .ifPresent(
                        to -> {
                          next.history.paths().put(to, summary);
                          if (old.inferred.contains(from)) {
                            next.inferred.add(to);
                          }
                          if (old.untyped.contains(from)) {
                            next.untyped.add(to);
                          }
                        }));
    return next;
  }

  /**
   * A scan does not look into JSON text whose type is fixed, as it is under a rescue column. Only a
   * union needs no such look.
   */
  private static boolean hasLostItsKeys(Site site) {
    return site.basis() == Site.Basis.DECLARED
        && TypeQueries.isJson(site.type())
        && site.shape().kinds().size() < 2;
  }

  private Declared mark(
      Declared column, FieldPath path, Set<FieldPath> arranging, boolean isFrozen) {
    Declared marked =
        column.withEachMember((step, member) -> mark(member, path.then(step), arranging, isFrozen));
    History.Summary seen = history.paths().get(path);
    if (seen != null && seen.counts().containsKey(Trait.BEYOND_DOUBLE)) {
      marked = marked.and(ColumnFlag.BEYOND_DOUBLE);
    }
    if (isFrozen || arranging.contains(path)) {
      return marked.and(isFrozen ? ColumnFlag.FROZEN : ColumnFlag.ARRANGES_ROWS);
    }
    if (untyped.contains(path)) {
      marked = marked.and(ColumnFlag.UNTYPED);
    }
    return inferred.contains(path) ? marked.and(ColumnFlag.INFERRED) : marked;
  }
}
