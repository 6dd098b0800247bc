package dev.joist.inference.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.shape.Trait;
import java.util.List;
import java.util.Optional;

/** A field never shows a type. */
public final class UntypedField implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "untyped-field",
          "a field never shows a type: it is only null, only {}, or a list with no typed element",
          "Any type chosen now is a guess that a later batch can break. A JSON column takes whatever"
              + " that batch brings.",
          "leave the key out until it has a value",
          Optional.of("store it as JSON text"),
          new RuleDoc.Example(
              "{\"id\": 1, \"tags\": []}",
              "{\"id\": 1, \"tags\": []}\n{\"id\": 2, \"tags\": [\"new\"]}"));

  /** Returns the violation of records that are all empty. */
  public static Violation ofRecords(Shape records) {
    return new Violation(
        DOC, FieldPath.ROOT, records.all(), "every record is {}, so there is no field");
  }

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
    if (site.basis() != Site.Basis.UNTYPED || parent.shape().kinds().isEmpty()) {
      return List.of();
    }
    Shape shape = site.shape();
    if (shape.present() == 0) {
      String message = site.path() + " has no type, because " + parent.path() + " is always empty";
      return List.of(
          new Violation(
              DOC,
              site.path(),
              parent.shape().tally(site.isElement() ? Trait.LIST : Trait.OBJECT),
              message));
    }
    String seen =
        shape.count(Trait.OBJECT) == 0
            ? "null"
            : shape.count(Trait.NULL) == 0 ? "{}" : "null or {}";
    return List.of(
        new Violation(
            DOC,
            site.path(),
            shape.all(),
            site.path() + " has no type, because it is always " + seen));
  }
}
