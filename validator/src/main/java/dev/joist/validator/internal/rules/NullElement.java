package dev.joist.validator.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.shape.Trait;
import dev.joist.inference.support.Words;
import java.util.List;
import java.util.Optional;

/** A list holds null. */
final class NullElement implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "null-element",
          "a list holds null",
          "Parquet can store it, but some readers refuse it, and Drill reads [1, null, 2] as [1, 0, 2].",
          "leave the nulls out",
          Optional.of("store the null elements"),
          new RuleDoc.Example("{\"temps\": [21, null]}", "{\"temps\": [{\"value\": 21}, {}]}"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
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
    return List.of(new Violation(DOC, site.path(), nulls, message));
  }
}
