package dev.joist.inference.rule;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.RecordRules;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The rule that the input has at most 10,000 columns. The parsers enforce Joist's other size
 * limits, such as nesting depth, record by record, but this limit applies to the input as a whole.
 */
public final class ColumnLimit implements Rule {
  @Override
  public RuleDoc doc() {
    return RecordRules.LIMIT;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (!site.path().isRoot() || !site.hasTooManyColumns()) {
      return List.of();
    }
    Site widest =
        Collections.max(site.withDescendants(), Comparator.comparingInt(ColumnLimit::keys));
    boolean record = widest.path().isRoot();
    String keys = keys(widest) > Limits.COLUMNS ? "over 10,000" : Words.number(keys(widest));
    String message =
        "the input has more than 10,000 columns; the widest object is "
            + (record ? "the record itself" : widest.path())
            + ", with "
            + keys
            + " keys";
    String advice =
        record && widest.shape().memberValues().kinds().equals(Set.of(Kind.OBJECT))
            ? "if its keys are ids, make a row of each value with " + Option.RECORDS.toPaste("*")
            : record
                ? "move keys that are data into an object of their own, and store that with "
                    + Option.either("--type PATH=map", "Validator.Builder.type(PATH, \"map\")")
                : "store it as a map with " + Advice.type(widest.path(), "map");
    List<Location> first = widest.shape().all().locations().stream().limit(1).toList();
    return List.of(new Finding(doc(), FieldPath.ROOT, 1, first, message).withFix(advice));
  }

  private static int keys(Site site) {
    return TypeQueries.isStruct(site.type()) && site.shape().isFolded()
        ? Integer.MAX_VALUE
        : site.children().size();
  }
}
