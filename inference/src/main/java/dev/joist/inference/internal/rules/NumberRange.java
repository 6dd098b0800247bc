package dev.joist.inference.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.schema.Typing;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.shape.Trait;
import dev.joist.inference.support.Words;
import java.util.List;
import java.util.Optional;

/** No number type holds all of a field's values. */
public final class NumberRange implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "number-range",
          "no number type holds all of a field's values; under the drill profile, a decimal does not count",
          "Storing such a number as an integer, a double or a decimal of 38 digits would change it.",
          "send the numbers with fewer digits, or as strings",
          Optional.of("keep each value as JSON text"),
          new RuleDoc.Example(
              "{\"odds\": 0.5}\n{\"odds\": 1e-400}", "{\"odds\": 0.5}\n{\"odds\": 1e-300}"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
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
    return List.of(new Violation(DOC, site.path(), offenders, message).storedAsJson(site));
  }
}
