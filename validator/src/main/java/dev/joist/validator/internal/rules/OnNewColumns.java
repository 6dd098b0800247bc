package dev.joist.validator.internal.rules;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Site;
import dev.joist.validator.output.ColumnFlag;
import java.util.List;

/** Applies a rule only to the fields for which a table has no column yet. */
record OnNewColumns(Rule rule, Declared columns) implements Rule {
  @Override
  public RuleDoc doc() {
    return rule.doc();
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    return rule.check(site, parent, evidence).stream()
        .filter(finding -> !columns.at(finding.path()).has(ColumnFlag.STORED))
        .toList();
  }
}
