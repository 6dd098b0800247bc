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

/** Turns evidence into the verdict. Every command goes through here, so they all agree. */
public record Judge(Typing typing, List<Rule> rules, Allowance allowance) {
  public Result judge(Evidence evidence) {
    Site root = typing.resolve(evidence.shape());
    List<Violation> violations = violations(root, evidence);
    List<Violation> errors = new ArrayList<>();
    List<Violation> warnings = new ArrayList<>();
    for (Violation violation : violations) {
      boolean allowed =
          violation.allowable() && allowance.allows(violation.rule(), violation.path());
      (allowed ? warnings : errors).add(violation);
    }
    if (errors.isEmpty() && root.children().isEmpty()) {
      Violation nothing = CoreRules.noFields(evidence);
      warnings.removeIf(warning -> warning.rule().equals(nothing.rule()));
      errors.add(nothing);
    }
    List<Finding> findings = new ArrayList<>();
    errors.forEach(error -> findings.add(finding(error, Severity.ERROR)));
    warnings.forEach(warning -> findings.add(finding(warning, Severity.WARNING)));
    return new Result(
        findings,
        errors.isEmpty() ? Optional.of((Type.Struct) root.type()) : Optional.empty(),
        root.withDescendants().stream().skip(1).map(Site::summary).toList(),
        evidence.sources().all().size(),
        evidence.records(),
        Notes.about(root, evidence, errors));
  }

  /** Returns one violation for each rule and path: faults first, then field by field. */
  private List<Violation> violations(Site root, Evidence evidence) {
    List<Violation> all = new ArrayList<>(evidence.faults().violations());
    check(root, root, evidence, all);
    Set<FieldPath> unions = new HashSet<>();
    for (Site site : root.withDescendants()) {
      if (site.basis() == Site.Basis.UNION) {
        unions.add(site.path());
      }
    }
    Map<List<Object>, Violation> distinct = new LinkedHashMap<>();
    for (Violation violation : all) {
      if (!unions.contains(violation.path()) || CoreRules.appliesToUnions(violation.rule())) {
        distinct.merge(
            List.of(violation.rule().name(), violation.path()), violation, Violation::and);
      }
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

  private static Finding finding(Violation violation, Severity severity) {
    String fix = violation.advice();
    if (violation.allowable()) {
      String fallback = violation.rule().ifAllowed().orElseThrow();
      fix +=
          severity == Severity.WARNING
              ? "; it is allowed, so Joist will " + fallback
              : ", or " + fallback + " with " + Notes.allowOption(violation);
    }
    return new Finding(
        violation.rule().name(),
        severity,
        violation.path(),
        violation.count(),
        violation.message(),
        fix,
        violation.locations());
  }
}
