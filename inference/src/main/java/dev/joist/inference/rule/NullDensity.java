package dev.joist.inference.rule;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The rule that reports a key that is null in most of the objects that have it: by default, in more
 * than 90%.
 */
public final class NullDensity implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "null-density",
          "a key is null in more than 90% of the objects that have it, but not in all. --max-null-density sets another share",
          "The type of such a field rests on a few values. A batch without those values has no type for the field, and a reader that takes a sample has to guess. Objects that leave the key out do not count.",
          "leave the key out where it has no value",
          "store it as it is",
          new RuleDoc.Example(
              "{\"id\": #, \"coupon\": null}   (10 such lines)\n{\"id\": 11, \"coupon\": \"SPRING\"}",
              "{\"id\": #}   (10 such lines)\n{\"id\": 11, \"coupon\": \"SPRING\"}"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.CURABLE);

  private static final double DEFAULT_MAX_DENSITY = 0.9;

  private final BigDecimal most;
  private final boolean judgesDeclared;

  public NullDensity(OptionalDouble most) {
    this.most = BigDecimal.valueOf(most.orElse(DEFAULT_MAX_DENSITY));
    judgesDeclared = most.isPresent();
  }

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    long nulls = site.shape().count(Trait.NULL);
    long present = site.shape().present();
    if (nulls == 0
        || ((site.basis() == Site.Basis.DECLARED || site.basis() == Site.Basis.CAST)
            && !judgesDeclared)
        || !site.isKeyed()
        || !site.isTyped()
        || BigDecimal.valueOf(nulls).compareTo(most.multiply(BigDecimal.valueOf(present))) <= 0) {
      return List.of();
    }
    String message =
        site.path()
            + " is null in "
            + Words.number(nulls)
            + " of "
            + Words.count(present, "value")
            + " ("
            + Words.percent(nulls, present)
            + "), which is over "
            + most.movePointRight(2).stripTrailingZeros().toPlainString()
            + "%";
    return List.of(site.shape().tally(Trait.NULL).finding(DOC, site.path(), message));
  }
}
