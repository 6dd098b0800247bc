package dev.joist.inference.rule;

import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.FindingKey;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns the {@link Evidence} of a scan into a {@link Result}: chooses types, applies the rules, and
 * decides which findings are only warnings. Every command uses this class, so all commands agree.
 */
public record Judge(
    Typing typing, List<Rule> rules, Allowance allowance, RejectLimit rejectLimit, Caller caller) {
  /** Returns the result of a scan, and treats input that has no field at all as an error. */
  public Result judge(Evidence evidence) {
    return judge(evidence, /* needsAField= */ true);
  }

  public Result judge(Evidence evidence, boolean needsAField) {
    Site root = typing.resolve(evidence);
    Type.Struct schema = typing.columnsOf(root);
    // A run can pass by leaving out (setting aside) its invalid records, on two conditions. Their
    // number must be within the limit, and at least one row or field must remain. Without the
    // second condition, setting aside every record with no declared schema would give an output
    // with no columns.
    boolean rejectsPass =
        !rejectLimit.isExceededBy(evidence.counts())
            && (evidence.rows() > 0 || !root.children().isEmpty());
    List<Finding> errors = new ArrayList<>();
    List<Finding> warnings = new ArrayList<>();
    for (Finding finding : findings(root, evidence)) {
      if (finding.severity() == Severity.WARNING || evidence.faults().wasRescued(finding)) {
        warnings.add(finding.asWarning());
      } else if (rejectsPass && evidence.faults().wasSetAside(finding)) {
        warnings.add(
            finding
                .asWarning()
                .withFix(finding.fix() + "; until then, such records are set aside"));
      } else if (finding.allowable() && allowance.allows(finding.doc(), finding.path())) {
        warnings.add(
            finding
                .asWarning()
                .withFix(
                    finding.fix() + "; it is allowed, so Joist will " + finding.doc().ifAllowed()));
      } else {
        errors.add(withAllowOption(finding));
      }
    }
    if (needsAField && errors.isEmpty() && schema.fields().isEmpty()) {
      Finding nothing = CoreRules.noFields(evidence);
      warnings.removeIf(warning -> warning.rule().equals(nothing.rule()));
      errors.add(nothing);
    }
    List<Finding> findings = Stream.concat(errors.stream(), warnings.stream()).toList();
    return new Result(
        findings,
        errors.isEmpty() ? Optional.of(schema) : Optional.empty(),
        root.summaries(),
        evidence.sources().all().size(),
        evidence.counts().sound(),
        evidence.counts().setAside(),
        evidence.counts().filtered(),
        Optional.of(errors.isEmpty() ? new Result.Rows(evidence.rows(), 0, 0) : Result.Rows.NONE),
        List.of(),
        List.of(),
        Notes.about(
            root, evidence, rejectLimit, findings.stream().filter(this::isAboutAField).toList()),
        caller);
  }

  /**
   * Returns one finding for each rule and path. First come the paths that a recipe (a script that
   * transforms records) names but the input lacks. Then come the problems in single records, and
   * then the findings of each field in turn.
   */
  private List<Finding> findings(Site root, Evidence evidence) {
    List<Finding> all = new ArrayList<>();
    check(root, root, evidence, all);
    Set<FieldPath> unions = new HashSet<>();
    all.stream().filter(Judge::isUnion).forEach(union -> unions.add(union.path()));
    all.removeIf(finding -> unions.contains(finding.path()) && !isUnion(finding));
    all.addAll(0, evidence.faults().findings());
    if (!evidence.sources().all().isEmpty()) {
      all.addAll(0, evidence.feed().reshaper().unused(evidence.usedPaths()));
    }
    Map<FindingKey, Finding> distinct = new LinkedHashMap<>();
    for (Finding finding : all) {
      distinct.merge(new FindingKey(finding.rule(), finding.path()), finding, Judge::mergeFindings);
    }
    return List.copyOf(distinct.values());
  }

  private void check(Site site, Site parent, Evidence evidence, List<Finding> found) {
    for (Rule rule : rules) {
      found.addAll(rule.check(site, parent, evidence));
    }
    for (Site child : site.children()) {
      check(child, site, evidence, found);
    }
  }

  private boolean isAboutAField(Finding finding) {
    return rules.stream().anyMatch(rule -> rule.doc().name().equals(finding.rule()));
  }

  private static boolean isUnion(Finding finding) {
    return finding.doc().equals(Union.DOC);
  }

  private static Finding withAllowOption(Finding error) {

    return error.allowable()
        ? error.withFix(
            error.fix()
                + ", or "
                + error.doc().ifAllowed()
                + " with "
                + Advice.allow(error.rule(), error.path()))
        : error;
  }

  /** Merges two findings of the same rule and path into one. */
  private static Finding mergeFindings(Finding first, Finding second) {
    return new Finding(
        first.doc(),
        first.severity() == second.severity() ? first.severity() : Severity.ERROR,
        first.path(),
        first.count() + second.count(),
        first.message() + "; " + second.message(),
        first.fix() + "; " + second.fix(),
        Stream.concat(first.locations().stream(), second.locations().stream())
            .limit(Tally.SIGHTINGS_KEPT)
            .toList(),
        first.allowable() && second.allowable());
  }
}
