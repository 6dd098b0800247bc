package dev.joist.validator.internal.rules;

import dev.joist.core.text.Option;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.FaultLog;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import dev.joist.validator.output.ColumnFlag;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reports a column of a table that gets another type, because the batch has values that its old one
 * cannot hold.
 */
public record TypeChange(Declared columns) implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "type-change",
          "a load changes the type of a column that Joist inferred. It is a warning if a column of numbers widens, or if a column that had only empty values gets a type. It is an error if dates or times would become strings",
          "After the change, the table is the same as if all its batches had been loaded at once. But queries that use the column may need to change too.",
          "send values of the column's present type",
          "store the column as strings",
          new RuleDoc.Example(
              "{\"day\": \"2026-03-01\"}\n(load the file, then change it to:)\n{\"day\": \"2026-03-01\"}\n{\"day\": \"soon\"}",
              "{\"day\": \"2026-03-01\"}\n(load the file, then change it to:)\n{\"day\": \"2026-03-01\"}\n{\"day\": \"2026-03-02\"}",
              "joist load"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Declared column = columns.memberAt(site.path()).orElse(null);
    if (column == null
        || !column.has(ColumnFlag.INFERRED)
        || column.hasFormOf(site.typeInTable())
        || !isUnreported(site, column, evidence.faults())) {
      return List.of();
    }
    String message =
        site.path()
            + " changes from "
            + column.label()
            + " to "
            + site.typeInTable().label()
            + ", to hold the values of all its loads";
    Tally values = site.shape().all();
    return List.of(
        new Finding(
                DOC,
                site.path(),
                values.countInInput(),
                causesIn(site.shape()).locations(),
                message)
            .withFix(
                "check the queries that use it; to keep a column's type from changing, declare it with "
                    + Option.TYPE)
            .asWarning());
  }

  private static boolean isUnreported(Site site, Declared column, FaultLog faults) {
    boolean hasItsOwnRule =
        switch (site.basis()) {
          case UNION, NUMBER_RANGE, DYNAMIC_KEYS, CASE_CLASH, UNTYPED -> true;
          case VALUES, CAST -> false;
          case DECLARED -> !column.has(ColumnFlag.UNTYPED);
        };
    // A string that is no time is reported with its record.
    return !hasItsOwnRule
        && !(faults.hasAt(site.path()) && (faults.hasFailed() || TimeForms.isTime(column.leaf())));
  }

  /** Returns the values of the batch that most likely caused the change. */
  private static Tally causesIn(Shape shape) {
    return Stream.of(Trait.BEYOND_INT64, Trait.BEYOND_DOUBLE, Trait.FRACTION)
        .map(shape::tally)
        .filter(tally -> tally.countInInput() > 0)
        .findFirst()
        .orElseGet(shape::all);
  }
}
