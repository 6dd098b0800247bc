package dev.joist.validator.internal.rules;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.List;

/** Reports a list that has a null element. */
final class NullElement implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "null-element",
          "an element of a list is null",
          "Parquet can store a null in a list, but some readers refuse it, and Drill reads [1, null, 2] as [1, 0, 2].",
          "leave the nulls out",
          "store the null elements",
          new RuleDoc.Example("{\"temps\": [21, null]}", "{\"temps\": [21]}"),
          RuleDoc.Tag.CURABLE);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Tally nulls = site.shape().tally(Trait.NULL);
    if (!site.isElement() || nulls.isEmpty()) {
      return List.of();
    }
    String message =
        site.path()
            + " is null in "
            + Words.number(nulls.count())
            + " of "
            + Words.count(site.places(), "element");
    return List.of(nulls.finding(DOC, site.path(), message));
  }
}
