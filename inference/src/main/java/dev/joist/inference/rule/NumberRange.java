package dev.joist.inference.rule;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.util.List;

/**
 * The rule that reports a field whose numbers do not all fit exactly in one of int64, double and
 * decimal.
 */
public final class NumberRange implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "number-range",
          "no number type can hold all of a field's values exactly. The drill profile does not count decimals as a number type",
          "Storing such a number as an integer, a double or a decimal of 38 digits would change it.",
          "send the numbers with fewer digits, or as strings",
          "keep each value as JSON text",
          new RuleDoc.Example(
              "{\"odds\": 0.5}\n{\"odds\": 1e-400}", "{\"odds\": 0.5}\n{\"odds\": 1e-300}"),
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
    if (site.basis() != Site.Basis.NUMBER_RANGE) {
      return List.of();
    }
    Shape shape = site.shape();
    boolean fractions = shape.count(Trait.FRACTION) > 0;
    Tally offenders = shape.tally(fractions ? Trait.BEYOND_DOUBLE : Trait.BEYOND_INT64);
    String message =
        site.path()
            + " has "
            + Words.count(offenders.count(), "number")
            + " that "
            + (fractions ? "a double would change" : "64 bits cannot hold")
            + (Typing.fitsDecimal(shape)
                ? ", and Drill does not read decimals from JSON"
                : ", and no decimal of 38 digits holds all its values");
    return List.of(CoreRules.storedAsJson(offenders.finding(DOC, site.path(), message), site));
  }
}
