package dev.joist.inference.spi.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.schema.Typing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns evidence into the verdict. Every command goes through here, so they all agree. */
public record Judge(Typing typing, List<Rule> rules, Allowance allowance, RejectLimit rejectLimit) {
  /** Returns the verdict on input that is to have a schema. */
  public Result judge(Evidence evidence) {
    return judge(evidence, /* needsAField= */ true);
  }

  public Result judge(Evidence evidence, boolean needsAField) {
    Site root = typing.resolve(evidence);
    // With every record set aside and no contract, there is nothing left to have a column.
    boolean rejectsPass =
        !rejectLimit.isPassedBy(evidence.counts())
            && (evidence.rows() > 0 || !root.children().isEmpty());
    List<Violation> errors = new ArrayList<>();
    List<Finding> warnings = new ArrayList<>();
    for (Violation violation : violations(root, evidence)) {
      if (violation.advisory()) {
        warnings.add(finding(violation, Severity.WARNING, ""));
      } else if (violation.setAside() && rejectsPass) {
        warnings.add(
            finding(violation, Severity.WARNING, "; until then, such records are set aside"));
      } else if (violation.allowable() && allowance.allows(violation.rule(), violation.path())) {
        warnings.add(
            finding(
                violation,
                Severity.WARNING,
                "; it is allowed, so Joist will " + fallback(violation)));
      } else {
        errors.add(violation);
      }
    }
    if (needsAField && errors.isEmpty() && root.children().isEmpty()) {
      Violation nothing = CoreRules.noFields(evidence);
      warnings.removeIf(warning -> warning.rule().equals(nothing.rule().name()));
      errors.add(nothing);
    }
    return new Result(
        Stream.concat(errors.stream().map(Judge::error), warnings.stream()).toList(),
        errors.isEmpty() ? Optional.of((Type.Struct) root.type()) : Optional.empty(),
        root.withDescendants().stream().skip(1).map(Site::summary).toList(),
        evidence.sources().all().size(),
        evidence.counts().sound(),
        evidence.counts().setAside(),
        Notes.about(root, evidence, errors, rejectLimit, allowance));
  }

  /** Returns one violation for each rule and path: faults first, then field by field. */
  private List<Violation> violations(Site root, Evidence evidence) {
    List<Violation> all = new ArrayList<>();
    check(root, root, evidence, all);
    Set<FieldPath> unions = new HashSet<>();
    all.stream().filter(CoreRules::isUnion).forEach(union -> unions.add(union.path()));
    all.removeIf(violation -> unions.contains(violation.path()) && !CoreRules.isUnion(violation));
    all.addAll(0, evidence.faults().violations());
    all.addAll(0, evidence.sources().reshaper().unused(evidence.usedPaths()));
    Map<Subject, Violation> distinct = new LinkedHashMap<>();
    for (Violation violation : all) {
      distinct.merge(
          new Subject(violation.rule().name(), violation.path()), violation, Violation::and);
    }
    return List.copyOf(distinct.values());
  }

  private void check(Site site, Site parent, Evidence evidence, List<Violation> found) {
    for (Rule rule : rules) {
      found.addAll(rule.check(site, parent, evidence));
    }
    for (Site child : site.children()) {
      check(child, site, evidence, found);
    }
  }

  /** Returns a violation as an error, with its way out. */
  public static Finding error(Violation violation) {
    String wayOut =
        violation.allowable()
            ? ", or " + fallback(violation) + " with " + Notes.allowOption(violation)
            : "";
    return finding(violation, Severity.ERROR, wayOut);
  }

  private static String fallback(Violation violation) {
    return violation.rule().ifAllowed().orElseThrow();
  }

  private static Finding finding(Violation violation, Severity severity, String afterAdvice) {
    return new Finding(
        violation.rule().name(),
        severity,
        violation.path(),
        violation.count(),
        violation.message(),
        violation.advice() + afterAdvice,
        violation.locations());
  }
}
