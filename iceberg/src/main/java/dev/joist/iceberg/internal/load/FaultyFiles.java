package dev.joist.iceberg.internal.load;

import dev.joist.converter.expectation.Breach;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.rule.Union;
import dev.joist.inference.scan.Counts;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.FileFaults;
import dev.joist.inference.scan.FindingKey;
import dev.joist.inference.shape.Tally;
import dev.joist.validator.rule.ContractRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
  private final List<Breach> breaches;
  private List<Finding> errors;
  private final Set<String> names = new HashSet<>();
  private final Set<String> postponed = new HashSet<>();
  private boolean exceedsRejectLimit;
  private boolean blamesBreaches;

  /**
   * Whether the errors are those of the parts of a split input. The plan is then that of their log,
   * and cannot scan for them again.
   */
  private final boolean isSplit;

  private FaultyFiles(Refusal refusal) {
    plan = refusal.plan();
    isSplit = !refusal.verdict().result().parts().isEmpty();
    evidence = refusal.verdict().evidence();
    errors = refusal.verdict().result().errors();
    Set<FindingKey> failed = errors.stream().map(FindingKey::of).collect(Collectors.toSet());
    breaches =
        refusal.verdict().breaches().stream()
            .filter(breach -> failed.contains(FindingKey.of(breach.finding())))
            .toList();
  }

  /** Returns at least one of the files that the load read. */
  static LeftOutFiles of(Refusal refusal) {
    LoadPlan plan = refusal.plan();
    FaultyFiles faulty = new FaultyFiles(refusal);
    for (Runnable step :
        List.<Runnable>of(
            faulty::addFailingByThemselves,
            faulty::addWithOffendingValues,
            faulty::addBreachingExpectations,
            faulty::addRepeated,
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
    boolean mayPassLater =
        faulty.breaches.size() == faulty.errors.size()
            && faulty.breaches.stream().allMatch(Breach::mayPassLater);
    return new LeftOutFiles(
        plan.backlog().files(),
        mayPassLater ? plan.backlog().files() : List.of(),
        faulty.errors,
        List.of());
  }

  /**
   * Returns the files whose own types do not suit the key or the partitions. Returns empty if that
   * is so for none, or for all.
   */
  static Optional<LeftOutFiles> unfitForLayout(LoadPlan plan) {
    Map<String, String> causes = new LinkedHashMap<>();
    for (Source file : plan.backlog().sources()) {
      try {
        plan.options().verdict(plan.check(), scanAlone(plan, file));
      } catch (JoistException e) {
        if (!LayoutFit.hasThrown(e)) {
          throw e;
        }
        causes.put(file.name(), e.template());
      }
    }
    List<InputFile> files =
        plan.backlog().files().stream()
            .filter(file -> causes.containsKey(file.source().name()))
            .toList();
    if (files.isEmpty() || files.size() == plan.backlog().size()) {
      return Optional.empty();
    }
    List<Location> first =
        causes.keySet().stream()
            .limit(Tally.SIGHTINGS_KEPT)
            .map(file -> new Location(file, 1, 1, ""))
            .toList();
    Finding error =
        new Finding(
                ContractRules.TYPE_MISMATCH,
                FieldPath.ROOT,
                files.size(),
                first,
                causes.values().iterator().next())
            .withFix("send the type that the other files have")
            .neverAllowed();
    return Optional.of(new LeftOutFiles(files, List.of(), List.of(error), List.of()));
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
    // A union is the last to be blamed, since the files that it is outvoted by may have other
    // errors.
    Predicate<Finding> isOfAField = error -> !error.path().isRoot() && !isBreach(error);
    Predicate<Finding> isNoUnion = isOfAField.and(error -> !error.doc().equals(Union.DOC));
    Predicate<Finding> isBlamed = errors.stream().anyMatch(isNoUnion) ? isNoUnion : isOfAField;
    errors = errors.stream().map(error -> atRarerSpelling(error, evidence)).toList();
    List<Finding> blamed = errors.stream().filter(isBlamed).toList();
    if (!isSplit
        && blamed.stream().anyMatch(error -> error.locations().size() == Tally.SIGHTINGS_KEPT)) {
      // A finding gives only its first few locations, unless the scan traces files, which is
      // slower.
      Evidence traced =
          plan.engine().scan(plan.options().withTable(plan.contract().tracingFiles()), plan.feed());
      blamed =
          plan.check().verdict(traced).errors().stream()
              .filter(isBlamed)
              .map(error -> atRarerSpelling(error, traced))
              .toList();
    }
    blamed.forEach(error -> error.locations().forEach(place -> names.add(place.file())));
  }

  /**
   * Of two new keys that differ only by case, {@code key-name} reports the one that comes later.
   * The first to be loaded becomes a column for good, so here the error moves to the rarer one.
   */
  private Finding atRarerSpelling(Finding error, Evidence found) {
    if (!error.rule().equals("key-name") || !(error.path().last() instanceof FieldPath.Key key)) {
      return error;
    }
    return plan.check().judge().typing().resolve(found).withDescendants().stream()
        .filter(
            field ->
                field.key().filter(key.name()::equalsIgnoreCase).isPresent()
                    && field.path().parent().equals(error.path().parent()))
        .filter(
            field ->
                plan.columns().id(field.path()).isEmpty()
                    && field.shape().present() < error.count())
        .map(field -> field.shape().all().locations())
        .filter(locations -> !locations.isEmpty())
        .findFirst()
        .map(error::withLocations)
        .orElse(error);
  }

  /**
   * Adds the files with repeated values or broken references. The latter are tried again, since the
   * rows that they refer to may yet come.
   */
  private void addBreachingExpectations() {
    blamesBreaches = true;
    breaches.forEach(breach -> names.addAll(breach.files()));
    postponed.addAll(names);
    breaches.stream()
        .filter(breach -> !breach.mayPassLater())
        .forEach(breach -> postponed.removeAll(breach.files()));
  }

  /** Adds the copies of loaded files, which are errors only if warnings are. */
  private void addRepeated() {
    errors.stream()
        .filter(error -> error.doc().equals(LedgerRules.REPEATED_FILE))
        .forEach(error -> error.locations().forEach(place -> names.add(place.file())));
  }

  /**
   * Adds the files that break a rule about the whole input, such as the limit on columns, without
   * any other.
   */
  private void addFailingAlone() {
    boolean isNeeded = !isSplit && plan.backlog().size() > 1 && breaches.size() < errors.size();
    for (Source file : isNeeded ? plan.backlog().sources() : List.<Source>of()) {
      if (plan.check().verdict(scanAlone(plan, file)).errors().stream()
          .anyMatch(error -> breaks(error.doc()))) {
        names.add(file.name());
      }
    }
  }

  private static Evidence scanAlone(LoadPlan plan, Source file) {
    Sources alone = plan.feed().sources().with(Source.OfMember.withOwnArchives(List.of(file)));
    return plan.engine().scan(plan.options(), new Feed(alone, plan.feed().reshaper()));
  }

  /**
   * Returns whether an error is a reason to leave these files out. Any other is found again in the
   * rest, or goes away.
   */
  private boolean liesInThem(Finding error) {
    if (isBreach(error) && !blamesBreaches) {
      return false;
    }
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

  private boolean isBreach(Finding error) {
    return breaches.stream()
        .anyMatch(breach -> FindingKey.of(breach.finding()).equals(FindingKey.of(error)));
  }
}
