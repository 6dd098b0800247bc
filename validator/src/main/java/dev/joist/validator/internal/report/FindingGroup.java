package dev.joist.validator.internal.report;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.Caller;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The findings (errors or warnings) that have the same data set, rule and severity, which a report
 * can show together.
 */
record FindingGroup(List<Finding> findings, Caller caller) {
  /**
   * Groups findings by data set, rule and severity. The groups are in the order in which their
   * first findings occur.
   */
  static List<FindingGroup> of(List<Finding> findings, Caller caller) {
    Map<String, List<Finding>> groups = new LinkedHashMap<>();
    findings.forEach(
        finding ->
            groups
                .computeIfAbsent(
                    FindingText.scope(finding) + finding.severity() + finding.rule(),
                    key -> new ArrayList<>())
                .add(finding));
    return groups.values().stream().map(group -> new FindingGroup(group, caller)).toList();
  }

  Finding first() {
    return findings.get(0);
  }

  /** Returns the number of findings as text, such as "12 fields". */
  String size() {
    return Words.count(
        findings.size(),
        findings.stream().anyMatch(finding -> finding.path().isRoot()) ? "finding" : "field");
  }

  /**
   * Returns advice that fixes every finding of the group or, if there is none, the advice for the
   * first finding.
   */
  String fix() {
    RuleDoc rule = first().doc();
    if (findings.stream().allMatch(finding -> finding.fix().equals(first().fix()))) {
      return first().fix();
    }
    return findings.stream().allMatch(Finding::allowable) && !rule.is(RuleDoc.Tag.BY_NAME_ONLY)
        ? rule.remedy()
            + ", or "
            + rule.ifAllowed()
            + " with "
            + caller.word(Option.ALLOW.toPaste(rule.name()))
        : "for the first, " + first().fix();
  }
}
