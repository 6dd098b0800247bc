package dev.joist.inference.rule;

import dev.joist.core.text.Option;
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
import java.util.Comparator;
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
            && (!needsAField || evidence.rows() > 0 || !root.children().isEmpty());
    List<Finding> graded = new ArrayList<>();
    for (Finding finding : findings(root, evidence)) {
      if (finding.severity() == Severity.WARNING || evidence.faults().wasRescued(finding)) {
        graded.add(warning(finding, ""));
      } else if (rejectsPass && evidence.faults().wasSetAside(finding)) {
        graded.add(warning(finding, "; until then, such records are set aside"));
      } else {
        graded.add(graded(finding));
      }
    }
    if (needsAField && graded.stream().noneMatch(Finding::isError) && schema.fields().isEmpty()) {
      Finding nothing = CoreRules.noFields(evidence);
      graded.removeIf(warning -> warning.rule().equals(nothing.rule()));
      graded.add(nothing);
    }
    List<Finding> findings = errorsFirst(graded.stream());
    boolean passes = findings.stream().noneMatch(Finding::isError);
    return new Result(
        findings,
        passes ? Optional.of(schema) : Optional.empty(),
        root.summaries(),
        evidence.sources().all().size(),
        evidence.counts().sound(),
        evidence.counts().setAside(),
        evidence.counts().filtered(),
        Optional.of(passes ? new Result.Rows(evidence.rows(), 0, 0) : Result.Rows.NONE),
        List.of(),
        List.of(),
        Notes.about(
            root, evidence, rejectLimit, findings.stream().filter(this::isAboutAField).toList()),
        List.of(),
        caller);
  }

  /**
   * Adds findings that are known only after the scan, such as repeated values. An error among them
   * takes the result's schema away.
   */
  public Result add(Result verdict, List<Finding> later) {
    Result result =
        verdict.withFindings(
            errorsFirst(
                Stream.concat(verdict.findings().stream(), later.stream().map(this::graded))));
    return result.ok() ? result : result.refused();
  }

  /** Gives a finding the severity that the user's options call for. */
  private Finding graded(Finding finding) {
    if (!finding.isError()) {
      return warning(finding, "");
    }
    return finding.allowable() && allowance.allows(finding.doc(), finding.path())
        ? warning(finding, "; it is allowed, so Joist will " + finding.doc().ifAllowed())
        : withAllowOption(finding);
  }

  private Finding warning(Finding finding, String outcome) {
    return allowance.toleratesWarnings()
        ? finding.asWarning().withFix(finding.fix() + outcome)
        : finding
            .asError()
            .neverAllowed()
            .withFix(
                finding.fix() + "; this warning fails the run under " + Option.FAIL_ON_WARNINGS);
  }

  private static List<Finding> errorsFirst(Stream<Finding> findings) {
    return findings.sorted(Comparator.comparing(Finding::severity)).toList();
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
    if (!evidence.sources().all().isEmpty() && !evidence.isOfPart()) {
      all.addAll(0, evidence.feed().reshaper().unused(evidence.usedPaths()));
    }
    Map<FindingKey, Finding> distinct = new LinkedHashMap<>();
    for (Finding finding : all) {
      distinct.merge(FindingKey.of(finding), finding, Judge::mergeFindings);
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
