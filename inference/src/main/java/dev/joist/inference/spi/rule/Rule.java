package dev.joist.inference.spi.rule;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import java.util.List;

/** A pure function from the evidence about a path to what is wrong with it. */
public interface Rule {
  RuleDoc doc();

  /**
   * Judges one path. Every path is offered, starting with the record itself.
   *
   * @param parent the site above it; for the record, the record again
   */
  List<Violation> check(Site site, Site parent, Evidence evidence);
}
