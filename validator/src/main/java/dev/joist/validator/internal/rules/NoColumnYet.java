package dev.joist.validator.internal.rules;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.rule.UntypedField;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * The {@code untyped-field} rule, adapted to loading into a table. The rule reports fields whose
 * type cannot be inferred. A table gets no column for a key that is always null, which loses
 * nothing and is not reported. Other such fields are JSON text until a later value shows their
 * type.
 */
record NoColumnYet(Rule usual) implements Rule {
  private static final RuleDoc DOC = UntypedField.DOC;

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public boolean concernsOnlyNewColumns() {
    return true;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (TypeQueries.isStruct(site.type())
        && !site.path().isRoot()
        && site.shape().count(Trait.OBJECT) > 0
        && site.children().stream().allMatch(NoColumnYet::isNullKey)) {
      return List.of(
          site.shape()
              .tally(Trait.OBJECT)
              .finding(
                  DOC,
                  site.path(),
                  site.path() + " has no type, because its keys are always null"));
    }
    return isNullKey(site) ? List.of() : usual.check(site, parent, evidence);
  }

  private static boolean isNullKey(Site site) {
    return site.key().isPresent()
        && site.basis() == Site.Basis.UNTYPED
        && site.shape().kinds().isEmpty();
  }
}
