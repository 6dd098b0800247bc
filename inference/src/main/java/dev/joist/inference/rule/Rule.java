package dev.joist.inference.rule;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import java.util.List;

/** A pure function from the evidence about a path to what is wrong with it. */
public interface Rule {
  RuleDoc doc();

  /**
   * Judges one path. Every path is offered, starting with the record itself.
   *
   * @param parent the site above it; for the record, the record again
   */
  List<Finding> check(Site site, Site parent, Evidence evidence);

  /**
   * Returns whether the rule objects only to making a column, and so has no say about a column that
   * a table already has.
   */
  default boolean concernsOnlyNewColumns() {
    return false;
  }
}
