package dev.joist.validator.internal.rules;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.FileSpread;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * Reports a field whose type cannot be inferred from the first 4,096 records of a file, but only
 * from a later record. Apache Drill has fixed the schema by then.
 */
final class LateType implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "late-type",
          "a field first shows its type after record 4,096 of a file. Only that field is reported, not the fields inside it. The rule does not look inside maps, whose keys are expected to vary",
          "Drill takes the schema from the first 4,096 records of each file. A field that comes later changes the schema, and many queries then fail.",
          "move a record that has the field to the start of the file",
          "store it as it is",
          new RuleDoc.Example(
              "{\"id\": #}   (4,096 such lines)\n{\"id\": 0, \"note\": \"gift\"}",
              "{\"id\": 0, \"note\": \"gift\"}\n{\"id\": #}   (4,096 such lines)",
              "--profile drill"),
          RuleDoc.Tag.DRILL,
          RuleDoc.Tag.WHOLE_INPUT);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Tally late = late(site);
    if (late.isEmpty() || !late(parent).isEmpty()) {
      return List.of();
    }
    String message =
        site.path()
            + " first shows its type in record "
            + Words.number(late.first().record())
            + ", after Drill's first batch of "
            + Words.number(FileSpread.FIRST_BATCH);
    return List.of(late.finding(DOC, site.path(), message));
  }

  private static Tally late(Site site) {
    return site.shape()
        .spread()
        .filter(spread -> !site.path().isRoot())
        .map(FileSpread::late)
        .orElseGet(Tally::new);
  }
}
