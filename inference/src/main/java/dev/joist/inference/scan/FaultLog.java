package dev.joist.inference.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.core.tape.Limits;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Severity;
import dev.joist.inference.shape.Sighting;
import dev.joist.inference.shape.Tally;
import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sums up {@link Fault}s, the rule violations of single records. For each rule and path, the log
 * keeps one entry with a count and the first five locations, so its size does not grow with the
 * number of faults.
 *
 * <p>A fault need not fail the run. The user may have <em>allowed</em> its rule. Its record may be
 * <em>set aside</em>, that is, left out. Or its value may be <em>rescued</em>: moved to the rescue
 * column, which holds the values that fit no other column.
 */
public final class FaultLog implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int MOST_WORDINGS = 3;

  /**
   * The limit on entries when logs are merged: 10,000. Past the limit, faults at new paths are
   * counted under the root path. The limit bounds memory when object keys are data, such as ids,
   * and so every record can add a new path.
   */
  private static final int MOST_PATHS = Limits.COLUMNS;

  private final Map<FindingKey, FaultTally> entries = new LinkedHashMap<>();
  private boolean failed;

  private record Wording(String cause, String advice) implements Serializable {}

  /**
   * Adds the next fault, in input order.
   *
   * @param setAside whether the record is left out because of this fault
   * @param where supplies the location. Like {@code cause}, it is called only for the first five
   *     faults of a rule and path
   */
  void add(Fault fault, boolean setAside, Supplier<Sighting> where, Supplier<String> cause) {
    FaultTally entry = entry(fault.rule(), fault.path(), fault.expectation());
    boolean rescued = fault.standing() == Fault.Standing.RESCUED;
    entry.allSetAside &= setAside || rescued;
    entry.allRescued &= rescued;
    entry.allowable &= fault.standing() != Fault.Standing.NEVER_ALLOWED;
    failed |= !setAside && !rescued && fault.standing() != Fault.Standing.ALLOWED;
    if (entry.tally.increment()) {
      Sighting sighting = where.get();
      entry.tally.keep(sighting);
      entry.wordings.put(sighting, new Wording(cause.get(), fault.advice().get()));
    }
  }

  /** Notes that the run cannot pass, for a fault that another log has. */
  void noteFailure() {
    failed = true;
  }

  /** Notes that the fault last added ends the reading of its file. */
  void noteHalt(Fault fault, Sighting where) {
    entry(fault.rule(), fault.path(), fault.expectation()).halts.add(where);
  }

  /** Adds the faults of another log, which covers the next part of the input. */
  void merge(FaultLog later) {
    failed |= later.failed;
    if (later.isEmpty()) {
      return;
    }
    for (FindingKey subject : later.inOrder()) {
      FaultTally entry = requireNonNull(later.entries.get(subject));
      boolean room = entries.size() < MOST_PATHS || entries.containsKey(subject);
      entry(entry.rule, room ? subject.path() : FieldPath.ROOT, subject.expectation()).merge(entry);
    }
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns whether a value at a path had a fault. */
  public boolean hasAt(FieldPath path) {
    return entries.keySet().stream().anyMatch(subject -> subject.path().equals(path));
  }

  /** Returns whether a fault was neither allowed nor set aside, so that the run cannot pass. */
  public boolean hasFailed() {
    return failed;
  }

  boolean hasHalted() {
    return entries.values().stream().anyMatch(entry -> !entry.halts.isEmpty());
  }

  /** Returns one error for each rule and path, in the order of the input. */
  public List<Finding> findings() {
    return inOrder().stream()
        .map(
            subject ->
                requireNonNull(entries.get(subject))
                    .finding(subject.path())
                    .expecting(subject.expectation()))
        .toList();
  }

  /**
   * Returns whether the finding came from this log, and each of its faults had its value rescued or
   * its record set aside.
   */
  public boolean wasSetAside(Finding finding) {
    return entryOf(finding).filter(entry -> entry.allSetAside).isPresent();
  }

  /**
   * Returns whether the finding came from this log, and each offending value was moved to the
   * rescue column.
   */
  public boolean wasRescued(Finding finding) {
    return entryOf(finding).filter(entry -> entry.allRescued).isPresent();
  }

  /**
   * Returns whether the finding came from this log, and has a fault whose record could not be set
   * aside.
   */
  public boolean hasFailedWith(Finding finding) {
    return entryOf(finding).filter(entry -> !entry.allSetAside).isPresent();
  }

  private Optional<FaultTally> entryOf(Finding finding) {
    return Optional.ofNullable(entries.get(FindingKey.of(finding)))
        .filter(entry -> entry.tally.count() == finding.count());
  }

  private List<FindingKey> inOrder() {
    return entries.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getValue().tally.first(), Sighting.BY_PLACE))
        .map(Map.Entry::getKey)
        .toList();
  }

  private FaultTally entry(RuleDoc rule, FieldPath path, String expectation) {
    return entries.computeIfAbsent(
        new FindingKey(rule.name(), path, expectation), subject -> new FaultTally(rule));
  }

  private static final class FaultTally implements Serializable {
    private static final long serialVersionUID = 1L;

    final RuleDoc rule;
    final Tally tally = new Tally();
    final Tally halts = new Tally();
    final TreeMap<Sighting, Wording> wordings = new TreeMap<>();
    boolean allSetAside = true;
    boolean allRescued = true;
    boolean allowable = true;

    FaultTally(RuleDoc rule) {
      this.rule = rule;
    }

    void merge(FaultTally other) {
      tally.merge(other.tally);
      halts.merge(other.halts);
      allSetAside &= other.allSetAside;
      allRescued &= other.allRescued;
      allowable &= other.allowable;
      wordings.putAll(other.wordings);
      while (wordings.size() > Tally.SIGHTINGS_KEPT) {
        wordings.pollLastEntry();
      }
    }

    Finding finding(FieldPath path) {
      String message = distinct(Wording::cause);
      if (tally.count() > 1) {
        message += " (" + Words.number(tally.count()) + " times in all)";
      }
      if (!halts.isEmpty()) {
        String file = tally.count() == 1 ? "the file" : halts.first().location().file();
        String others =
            halts.count() == 1 ? "" : " and of " + Words.count(halts.count() - 1, "other file");
        message += "; the rest of " + file + others + " was not read";
      }

      return new Finding(
          rule,
          Severity.ERROR,
          path,
          tally.count(),
          message,
          distinct(Wording::advice),
          tally.locations(),
          allowable);
    }

    private String distinct(Function<Wording, String> part) {
      // Join up to three different texts with "; ". If consecutive texts have the same last clause,
      // print that clause once: "a; x" and "b; x" give "a; b; x".
      return wordings.values().stream()
          .map(part)
          .distinct()
          .limit(MOST_WORDINGS)
          .reduce((all, next) -> withoutSharedEnd(all, next) + "; " + next)
          .orElse("");
    }

    private static String withoutSharedEnd(String text, String next) {
      int clause = text.lastIndexOf("; ");
      return clause >= 0 && next.endsWith(text.substring(clause))
          ? text.substring(0, clause)
          : text;
    }
  }
}
