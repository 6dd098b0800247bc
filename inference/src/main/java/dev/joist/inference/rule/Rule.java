package dev.joist.inference.rule;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * A check of one field path of the input. Its findings depend only on what the scan of the input
 * found. A {@link Site} is one path with its statistics and its chosen type.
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
   * Returns whether the rule applies only to columns that would be newly created or get another
   * type, and not to columns that the target table keeps as they are.
   */
  default boolean concernsOnlyNewColumns() {
    return false;
  }
}
