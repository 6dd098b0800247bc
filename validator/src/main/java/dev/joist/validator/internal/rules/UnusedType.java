package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.validator.spi.RecipeRules;
import java.util.List;

/** A type is declared for a field that neither the input nor the contract has. */
public record UnusedType(List<FieldPath> declared) implements Rule {
  @Override
  public RuleDoc doc() {
    return RecipeRules.UNUSED_PATH;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
    if (site.shape().present() > 0 || !declared.contains(site.path())) {
      return List.of();
    }
    Location start = new Location(evidence.sources().all().get(0).name(), 1, 1, "");
    String message =
        site.path()
            + " has a declared type, but matches nothing in the input, so its column is all null";
    return List.of(new Violation(doc(), site.path(), 1, List.of(start), message).asAdvisory());
  }
}
