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
 * Reports an object member whose value is null. The subset of JSON that Apache Drill reads reliably
 * has no nulls.
 */
final class NullValue implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "null-value",
          "a key's value is null",
          "A null has no type, so Drill guesses a type for a field that starts with nulls. Drill reads the field reliably only if such a key is left out.",
          "leave the key out where it has no value",
          "store it as it is",
          new RuleDoc.Example(
              "{\"id\": 1, \"note\": null}\n{\"id\": 2, \"note\": \"gift\"}",
              "{\"id\": 1}\n{\"id\": 2, \"note\": \"gift\"}",
              "--profile drill"),
          RuleDoc.Tag.DRILL);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Tally nulls = site.shape().tally(Trait.NULL);
    if (!site.isKeyed() || nulls.isEmpty()) {
      return List.of();
    }
    return List.of(
        nulls.finding(
            DOC, site.path(), site.path() + " is null in " + Words.count(nulls.count(), "value")));
  }
}
