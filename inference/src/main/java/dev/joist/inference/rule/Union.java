package dev.joist.inference.rule;

import dev.joist.core.Kind;
import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rule that reports a field with values of several JSON kinds, such as numbers and strings. */
public final class Union implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "union",
          "a field has values of more than one JSON type, such as numbers and strings. The types are boolean, number, string, object and list",
          "A Parquet column has one type. A reader that meets a second type fails halfway through a load, or turns values into strings or nulls.",
          "send one type",
          "keep each value as JSON text",
          new RuleDoc.Example("{\"qty\": 2}\n{\"qty\": \"three\"}", "{\"qty\": 2}\n{\"qty\": 3}"),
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
    if (site.basis() != Site.Basis.UNION) {
      return List.of();
    }
    Shape shape = site.shape();
    List<Kind> kinds = new ArrayList<>(shape.kinds());
    kinds.sort(
        Comparator.<Kind>comparingLong(kind -> -shape.count(kind))
            .thenComparing(kind -> shape.tally(kind), Tally.BY_FIRST));
    List<String> shares = new ArrayList<>();
    shares.add(kinds.get(0).phrase() + " in " + Words.count(shape.count(kinds.get(0)), "value"));
    Tally others = new Tally();
    for (Kind kind : kinds.subList(1, kinds.size())) {
      shares.add(kind.phrase() + " in " + Words.number(shape.count(kind)));
      others.merge(shape.tally(kind));
    }
    String message = site.path() + " is " + Words.list(shares, "and");
    Finding finding = others.finding(DOC, site.path(), message);
    boolean isOfScalars = !kinds.contains(Kind.OBJECT) && !kinds.contains(Kind.LIST);
    return List.of(
        CoreRules.storedAsJson(
            isOfScalars
                ? finding.withFix(
                    "make each value a string with "
                        + Advice.step("cast " + site.path() + " as string")
                        + ", or "
                        + DOC.remedy())
                : finding,
            site));
  }
}
