package dev.joist.validator.internal.rules;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.FaultLog;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import dev.joist.validator.output.ColumnFlag;
import dev.joist.validator.rule.UnusedPath;
import java.util.List;

/**
 * Adapts a rule to a load into a table, where a field's statistics include those of earlier loads.
 * It leaves out the findings that an earlier load has settled.
 */
record InTable(Rule rule, Declared columns) implements Rule {
  @Override
  public RuleDoc doc() {
    return rule.doc();
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    return rule.check(site, parent, evidence).stream()
        .filter(finding -> finding.path().isRoot() || isNews(finding, site, evidence.faults()))
        .map(
            finding ->
                finding.locations().isEmpty() && !finding.path().isRoot()
                    ? finding.withLocations(site.shape().all().locations())
                    : finding)
        .toList();
  }

  private boolean isNews(Finding finding, Site site, FaultLog faults) {
    // The finding is about a key of the site, unless the site is one column of JSON text.
    boolean isAboutAKey = !finding.path().equals(site.path()) && !TypeQueries.isLeaf(site.type());
    Declared column = columns.memberAt(isAboutAKey ? finding.path() : site.path()).orElse(null);
    if (column == null) {
      return !finding.locations().isEmpty()
          || (!isAboutAKey && (site.key().isEmpty() || site.hasColumnInTable()));
    }
    if (isAboutAKey || keepsItsType(column, site)) {
      return !rule.concernsOnlyNewColumns() && !finding.locations().isEmpty();
    }
    // A declared path that names a column is not misspelled, though this batch may lack it.
    if (rule.doc().equals(UnusedPath.DOC)) {
      return false;
    }
    // The values that would change the type are already reported one by one.
    return !(faults.hasFailed() && faults.hasAt(site.path()) && rule.concernsOnlyNewColumns());
  }

  private static boolean keepsItsType(Declared column, Site site) {
    return column.hasFormOf(site.typeInTable())
        && (!column.has(ColumnFlag.UNTYPED) || site.isUntypedInTable());
  }
}
