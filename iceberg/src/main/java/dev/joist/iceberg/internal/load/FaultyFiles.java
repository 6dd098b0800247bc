package dev.joist.iceberg.internal.load;

import dev.joist.core.source.Source;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Severity;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Counts;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.FileFaults;
import dev.joist.inference.shape.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the files in which the errors of a refused load lie, so that {@code --keep-going} can leave
 * them out and try the rest again.
 *
 * <p>The surest evidence is used first, and the rest is judged anew without those files. Otherwise
 * the values in a cut file could outvote those of a sound file, and get that left out as a union.
 * Each step finds all files of its kind at once, so the number of passes does not grow with them.
 */
final class FaultyFiles {
  private final LoadPlan plan;
  private final Evidence evidence;
  private final List<Finding> errors;
  private final Set<String> names = new HashSet<>();
  private final Set<String> postponed = new HashSet<>();
  private boolean exceedsRejectLimit;

  private FaultyFiles(Refusal refusal) {
    plan = refusal.plan();
    evidence = refusal.evidence();
    errors = errorsOf(refusal.verdict());
  }

  /** Returns at least one of the files that the load read. */
  static LeftOutFiles of(Refusal refusal) {
    LoadPlan plan = refusal.plan();
    FaultyFiles faulty = new FaultyFiles(refusal);
    for (Runnable step :
        List.<Runnable>of(
            faulty::addFailingByThemselves,
            faulty::addWithOffendingValues,
            faulty::addFailingAlone)) {
      step.run();
      List<InputFile> files =
          plan.backlog().files().stream()
              .filter(file -> faulty.names.contains(file.source().name()))
              .toList();
      if (!files.isEmpty()) {
        return new LeftOutFiles(
            files,
            files.stream().filter(file -> faulty.postponed.contains(file.source().name())).toList(),
            faulty.errors.stream().filter(faulty::liesInThem).toList(),
            faulty.notes());
      }
    }
    // The errors come only from the files together, or lie in the recipe.
    return new LeftOutFiles(plan.backlog().files(), List.of(), faulty.errors, List.of());
  }

  /**
   * Adds the files that have a bad record or too many rejects, are empty, or have changed since
   * being loaded.
   */
  private void addFailingByThemselves() {
    evidence.faultyFiles().stream()
        .filter(FileFaults::hasFailed)
        .forEach(file -> names.add(file.file()));
    if (breaks(EmptyFile.DOC)) {
      names.addAll(evidence.emptyFiles());
    }
    if (breaks(LedgerRules.CHANGED_FILE)) {
      names.addAll(plan.backlog().changed());
    }
    addWithTooManyRejects();
  }

  /**
   * If the remaining files have too many rejects, adds each file that has too many by itself. Then
   * adds those with the most rejects, until the rest is within the limit.
   */
  private void addWithTooManyRejects() {
    RejectLimit limit = plan.check().judge().rejectLimit();
    Counts rest = evidence.counts();
    List<FileFaults> others = new ArrayList<>();
    for (FileFaults file : evidence.faultyFiles()) {
      if (names.contains(file.file())) {
        rest = rest.minus(file.counts());
      } else {
        others.add(file);
      }
    }
    exceedsRejectLimit = limit.isExceededBy(rest);
    others.sort(
        Comparator.comparing((FileFaults file) -> !limit.isExceededBy(file.counts()))
            .thenComparingLong(file -> -file.counts().setAside()));
    for (FileFaults file : exceedsRejectLimit ? others : List.<FileFaults>of()) {
      boolean passesAlone = !limit.isExceededBy(file.counts());
      if (passesAlone && limit.isExceededBy(rest)) {
        postponed.add(file.file());
      }
      if (!passesAlone || limit.isExceededBy(rest)) {
        names.add(file.file());
        rest = rest.minus(file.counts());
      }
    }
  }

  /**
   * Adds the files with the values that a rule about a whole field objects to, such as the rarer
   * kinds of a union.
   */
  private void addWithOffendingValues() {
    List<Finding> ofFields = errors;
    if (errors.stream()
        .anyMatch(
            error -> !error.path().isRoot() && error.locations().size() == Tally.SIGHTINGS_KEPT)) {
      // A finding gives only its first few locations, unless the scan traces files, which is
      // slower.
      ofFields =
          errorsOf(
              plan.engine()
                  .validate(plan.options().withTable(plan.contract().tracingFiles()), plan.feed()));
    }
    ofFields.stream()
        .filter(error -> !error.path().isRoot())
        .forEach(error -> error.locations().forEach(place -> names.add(place.file())));
  }

  /**
   * Adds the files that break a rule about the whole input, such as the limit on columns, without
   * any other.
   */
  private void addFailingAlone() {
    Feed feed = plan.feed();
    List<Source> all = plan.backlog().sources();
    for (Source file : all.size() == 1 ? List.<Source>of() : all) {
      Feed alone =
          new Feed(
              feed.sources().with(Source.OfMember.withOwnArchives(List.of(file))), feed.reshaper());
      if (errorsOf(plan.engine().validate(plan.options(), alone)).stream()
          .anyMatch(error -> breaks(error.doc()))) {
        names.add(file.name());
      }
    }
  }

  /**
   * Returns whether an error is a reason to leave these files out. Any other is found again in the
   * rest, or goes away.
   */
  private boolean liesInThem(Finding error) {
    if (evidence.faults().wasSetAside(error) && exceedsRejectLimit) {
      return true;
    }
    return error.locations().stream().anyMatch(place -> names.contains(place.file()))
        || evidence.faults().hasFailedWith(error)
        || errors.stream()
            .noneMatch(
                other ->
                    other.locations().stream().anyMatch(place -> names.contains(place.file())));
  }

  private List<String> notes() {
    return exceedsRejectLimit
        ? List.of("a file is left out if it takes the rejects past " + Option.MAX_REJECTS)
        : List.of();
  }

  private boolean breaks(RuleDoc rule) {
    return errors.stream().anyMatch(error -> error.rule().equals(rule.name()));
  }

  private static List<Finding> errorsOf(Result verdict) {
    return verdict.findings().stream()
        .filter(finding -> finding.severity() == Severity.ERROR)
        .toList();
  }
}
