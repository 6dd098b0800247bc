package dev.joist.inference.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * The rule that reports a field whose values never show a type: the field is only ever null, an
 * empty object or an empty list.
 */
public final class UntypedField implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "untyped-field",
          "no value shows a field's type. The field is always null, always {}, or a list that is always empty or holds only nulls",
          "Any type that Joist chose now would be a guess, which a later batch could break. A column of JSON text can take whatever that batch brings.",
          "leave the key out until it has a value",
          "store it as JSON text",
          new RuleDoc.Example("{\"id\": 1, \"tags\": []}", "{\"id\": 1}"),
          RuleDoc.Tag.CURABLE);

  /**
   * Returns the finding for input in which the records have no field, or no field that shows a
   * type.
   */
  public static Finding ofRecords(Shape records) {
    return records
        .all()
        .finding(
            DOC,
            FieldPath.ROOT,
            records.members().isEmpty()
                ? "every record is {}, so there is no field"
                : "no field has a value that shows its type");
  }

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (site.basis() != Site.Basis.UNTYPED) {
      return List.of();
    }
    Shape shape = site.shape();
    if (shape.present() == 0) {
      Tally containers = parent.shape().tally(site.isElement() ? Trait.LIST : Trait.OBJECT);
      String message = site.path() + " has no type, because " + parent.path() + " is always empty";
      return containers.isEmpty()
          ? List.of()
          : List.of(containers.finding(DOC, site.path(), message));
    }
    String seen =
        shape.count(Trait.OBJECT) == 0
            ? "null"
            : shape.count(Trait.NULL) == 0 ? "{}" : "null or {}";
    return List.of(
        shape
            .all()
            .finding(DOC, site.path(), site.path() + " has no type, because it is always " + seen));
  }
}
