package dev.joist.inference.internal.rules;

import dev.joist.inference.Kind;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A field holds values of several kinds. */
public final class Union implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "union",
          "a field holds more than one of boolean, number, string, object and list",
          "A Parquet column has one type. Readers that meet a second one fail halfway through a load,"
              + " or turn values into strings or nulls.",
          "send one type",
          Optional.of("keep each value as JSON text"),
          new RuleDoc.Example("{\"qty\": 2}\n{\"qty\": \"three\"}", "{\"qty\": 2}\n{\"qty\": 3}"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
    if (site.basis() != Site.Basis.UNION) {
      return List.of();
    }
    Shape shape = site.shape();
    List<Kind> kinds = new ArrayList<>(shape.kinds());
    kinds.sort(
        Comparator.<Kind>comparingLong(kind -> -shape.count(kind))
            .thenComparing(kind -> shape.tally(kind).first()));
    List<String> shares = new ArrayList<>();
    shares.add(kinds.get(0).phrase() + " in " + Words.count(shape.count(kinds.get(0)), "value"));
    Tally others = new Tally();
    for (Kind kind : kinds.subList(1, kinds.size())) {
      shares.add(kind.phrase() + " in " + Words.number(shape.count(kind)));
      others.merge(shape.tally(kind));
    }
    String message = site.path() + " is " + Words.list(shares, "and");
    return List.of(new Violation(DOC, site.path(), others, message).storedAsJson(site));
  }
}
