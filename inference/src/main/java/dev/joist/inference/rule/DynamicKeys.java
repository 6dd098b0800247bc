package dev.joist.inference.rule;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.List;

/** The rule that reports an object whose keys are data, such as ids, rather than field names. */
public final class DynamicKeys implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "dynamic-keys",
          "a nested object is used as a map, with data such as ids for keys. Joist assumes this if the field has over 5,000 distinct keys. It also does so above 100 keys, if all the values have one JSON type and an average object has under a tenth of the keys",
          "Each key would become a column that is nearly always null, and every batch would bring new columns. The other rules treat all the values of such an object as one field, with a path such as scores.* in the example.",
          "send a list of {\"key\": ..., \"value\": ...} objects",
          "store it as a map",
          new RuleDoc.Example(
              "{\"scores\": {\"user#\": 5}}   (200 such lines)",
              "{\"scores\": [{\"key\": \"user#\", \"value\": 5}]}   (200 such lines)"),
          RuleDoc.Tag.WHOLE_INPUT,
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
    if (site.basis() != Site.Basis.DYNAMIC_KEYS) {
      return List.of();
    }
    Shape shape = site.shape();
    Tally objects = shape.tally(Trait.OBJECT);
    String keys =
        shape.isFolded()
            ? "over " + Words.number(shape.keysWhenFolded())
            : Words.number(shape.members().size());
    String message =
        site.path()
            + " has "
            + keys
            + " distinct keys in "
            + Words.count(objects.count(), "object")
            + ", so its keys are data";
    return List.of(objects.finding(DOC, site.path(), message));
  }
}
