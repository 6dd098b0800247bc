package dev.joist.validator.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.CoreRules;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The {@code key-name} rule for an object whose keys differ only by case. Spark could not read a
 * table with such a struct, so if the rule is allowed, the object is stored as JSON text.
 */
record CaseClash(Rule usual) implements Rule {
  @Override
  public RuleDoc doc() {
    return new RuleDoc(
        usual.doc().name(),
        usual.doc().firesWhen(),
        usual.doc().reason(),
        usual.doc().remedy(),
        "keep its object as JSON text",
        usual.doc().example(),
        usual.doc().tags());
  }

  @Override
  public boolean concernsOnlyNewColumns() {
    return true;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (site.basis() != Site.Basis.CASE_CLASH) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    Map<String, Site> byLowerCase = new HashMap<>();
    for (Site field : requireNonNull(site.learned()).children()) {
      Site earlier =
          byLowerCase.putIfAbsent(field.key().orElseThrow().toLowerCase(Locale.ROOT), field);
      if (earlier != null) {
        String message =
            field.path()
                + " differs only by case from "
                + earlier.path()
                + ", which a table's struct cannot have";
        findings.add(
            CoreRules.storedAsJson(
                field.shape().all().finding(doc(), field.path(), message), site));
      }
    }
    return findings;
  }
}
