package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.key.Key;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Allowance;
import dev.joist.recipe.assertion.Assertion;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * All that a user asks of the rows of a data set.
 *
 * @param assertions the conditions that each row must meet
 * @param start when the run started, which is the same for every pass and every machine
 */
public record Expectations(List<Expectation> all, List<String> assertions, Instant start)
    implements Serializable {
  public static final Expectations NONE = new Expectations(List.of(), List.of(), Instant.EPOCH);

  /**
   * What the rules found.
   *
   * @param unchecked says which rules had to wait for other errors to be fixed
   * @param failures why a rule could not be checked, as when the data set that it refers to is
   *     missing
   */
  public record Outcome(
      List<Breach> breaches, List<String> unchecked, List<JoistException> failures) {}

  public Expectations {
    all = List.copyOf(all);
    assertions = List.copyOf(assertions);
  }

  /** Returns these expectations for a run that starts now. */
  public Expectations started() {
    return new Expectations(all, assertions, Instant.now().truncatedTo(ChronoUnit.MICROS));
  }

  /** Returns these expectations with another view of each data set that they refer to. */
  public Expectations referringTo(UnaryOperator<Referenced> change) {
    return new Expectations(
        all.stream()
            .map(
                rule ->
                    rule instanceof BrokenReference reference
                        ? reference.to(change.apply(reference.other()))
                        : rule)
            .toList(),
        assertions,
        start);
  }

  /** Returns the names of the data sets that are referred to. */
  public List<String> referenced() {
    return all.stream()
        .filter(BrokenReference.class::isInstance)
        .map(rule -> ((BrokenReference) rule).other().name())
        .toList();
  }

  public boolean isEmpty() {
    return all.isEmpty() && assertions.isEmpty();
  }

  /** Returns whether the verdict on some rows depends on those that their table has. */
  public boolean concernStoredRows() {
    return !all.isEmpty();
  }

  public boolean needKeptRows(Key key) {
    return all.stream().anyMatch(rule -> rule.needsKeptRows(key));
  }

  public List<Assertion> compiledAssertions(Allowance allowance) {
    return assertions.stream()
        .distinct()
        .map(text -> new Assertion(text, start, allowance))
        .toList();
  }

  public Wanted wanted() {
    return new Wanted(
        all.stream()
            .filter(rule -> rule instanceof NotUnique || rule instanceof BrokenReference)
            .map(Expectation::fields)
            .distinct()
            .toList(),
        all.stream()
            .filter(Stale.class::isInstance)
            .flatMap(rule -> rule.fields().stream())
            .distinct()
            .toList(),
        null);
  }

  /** Judges the rows by every rule but the assertions, which the scan has checked. */
  public Outcome check(ScannedRows rows, Circumstances run) {
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Map<FieldPath, Finding> unknown = new LinkedHashMap<>();
    for (Assertion assertion : compiledAssertions(Allowance.NONE)) {
      addUnknown(assertion.fields(), Option.ASSERT, rows, unknown);
    }
    for (Expectation rule : all.stream().distinct().toList()) {
      // A field without a time is an error of that rule itself.
      if (!(rule instanceof Stale)) {
        addUnknown(rule.fields(), rule.option(), rows, unknown);
      }
      if (rows.kept().isEmpty() && rule.needsKeptRows(run.key())) {
        outcome.unchecked.add(
            rule.option()
                + " is checked once the errors are fixed, since they hide which row of a key is kept");
        continue;
      }
      try {
        rule.check(rows, run).ifPresent(outcome.breaches::add);
      } catch (IOException e) {
        outcome.failures.add(JoistException.cannot("check " + rule.option(), e));
      } catch (JoistException e) {
        outcome.failures.add(e);
      }
    }
    unknown.values().forEach(finding -> outcome.breaches.add(new Breach(finding, Set.of())));
    return outcome;
  }

  /** Returns a path if it names a field, which may lie in lists and maps. */
  static FieldPath checkIsField(FieldPath path, Option option) {
    if (path.isRoot() || path.isPattern() || !(path.steps().get(0) instanceof FieldPath.Key)) {
      throw new JoistException(option + " takes a field, not '" + path + "'");
    }
    return path;
  }

  private static void addUnknown(
      List<FieldPath> fields, Option option, ScannedRows rows, Map<FieldPath, Finding> unknown) {
    fields.forEach(
        field ->
            UnknownFields.check(field, option, fields, rows)
                .ifPresent(finding -> unknown.putIfAbsent(field, finding)));
  }
}
