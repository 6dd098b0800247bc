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

/**
 * Reports a field that has both integers and fractions, such as 1 and 1.5, which Apache Drill
 * treats as two types.
 */
final class MixedNumber implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "mixed-number",
          "a field has some numbers with a fraction and some without",
          "Drill takes a field's type from its first value. After an integer, it reads 1.5 as 2.",
          "write each value with a fraction, as 2.0",
          "store it as it is",
          new RuleDoc.Example(
              "{\"price\": 2}\n{\"price\": 1.5}",
              "{\"price\": 2.0}\n{\"price\": 1.5}",
              "--profile drill"),
          RuleDoc.Tag.DRILL);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Tally integers = site.shape().tally(Trait.INTEGER);
    Tally fractions = site.shape().tally(Trait.FRACTION);
    if (integers.isEmpty() || fractions.isEmpty()) {
      return List.of();
    }
    // Report the locations of the rarer kind, integers or fractions, as the likely mistake. On a
    // tie, report the kind whose first value comes later in the input. The "union" rule, which
    // reports fields of mixed types, picks its locations the same way.
    int fewer = Long.compare(integers.count(), fractions.count());
    boolean integersOffend =
        fewer < 0 || (fewer == 0 && Tally.BY_FIRST.compare(integers, fractions) > 0);
    String message =
        site.path()
            + " is an integer in "
            + Words.count(integers.count(), "value")
            + " and fractional in "
            + Words.number(fractions.count());
    return List.of((integersOffend ? integers : fractions).finding(DOC, site.path(), message));
  }
}
