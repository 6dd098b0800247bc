package dev.joist.inference.rule;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.List;

/** The rule that reports a list directly inside another list. */
public final class NestedList implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "nested-list",
          "an element of a list is itself a list. Only the outermost such list is reported",
          "Parquet can store a list of lists, but several engines cannot query it. The subset of JSON that Apache Drill reads reliably has no such lists.",
          "put each inner list in an object",
          "keep the nested lists",
          new RuleDoc.Example(
              "{\"grid\": [[1, 2], [3]]}", "{\"grid\": [{\"row\": [1, 2]}, {\"row\": [3]}]}"),
          RuleDoc.Tag.CURABLE);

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
    if (!site.isElement() || parent.isElement() || !TypeQueries.isList(site.type())) {
      return List.of();
    }
    Tally lists = site.shape().tally(Trait.LIST);
    if (lists.isEmpty()) {
      return List.of();
    }
    String message =
        site.path() + " is a list inside a list, in " + Words.count(lists.count(), "value");
    return List.of(lists.finding(DOC, site.path(), message));
  }
}
