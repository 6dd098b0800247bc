package dev.joist.inference.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.shape.Trait;
import dev.joist.inference.support.Words;
import java.util.List;
import java.util.Optional;

/** A list lies directly in a list. */
public final class NestedList implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "nested-list",
          "a list lies directly in a list; it is reported once, at the outermost",
          "Parquet can store it, but several engines cannot query it, and DRILL-6062 leaves it out.",
          "put each inner list in an object",
          Optional.of("keep the nested lists"),
          new RuleDoc.Example(
              "{\"grid\": [[1, 2], [3]]}", "{\"grid\": [{\"row\": [1, 2]}, {\"row\": [3]}]}"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
    if (!site.isElement() || parent.isElement() || !(site.type() instanceof Type.ListOf)) {
      return List.of();
    }
    Tally lists = site.shape().tally(Trait.LIST);
    if (lists.isEmpty()) {
      return List.of();
    }
    String message =
        site.path() + " is a list inside a list, in " + Words.count(lists.count(), "value");
    return List.of(new Violation(DOC, site.path(), lists, message));
  }
}
