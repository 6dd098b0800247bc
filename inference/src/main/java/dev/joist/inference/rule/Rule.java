package dev.joist.inference.rule;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * A check of one path of the input, as a pure function of what the scan found. A {@link Site} is
 * the path with its statistics and its chosen type.
 */
public interface Rule {
  RuleDoc doc();

  /**
   * Returns the findings at one path, or an empty list. After types are chosen, this is called for
   * every path, parents first, starting with the record itself.
   *
   * @param parent the enclosing site; for the record, the record's own site
   */
  List<Finding> check(Site site, Site parent, Evidence evidence);

  /**
   * Returns whether the rule objects only to making a column, and so does not apply to a column
   * that a table already has.
   */
  default boolean concernsOnlyNewColumns() {
    return false;
  }
}
