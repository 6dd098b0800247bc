package dev.joist.inference.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A nested object that is better stored as one column of JSON text than fixed field by field. It
 * has many distinct keys across the input but few in any one record, and its fields have errors or
 * warnings.
 *
 * @param site the object's path, statistics and type
 * @param findings how many errors and warnings its fields have
 */
public record SparseObject(Site site, int findings) {
  /** Returns the outermost sparse objects of a record, in column order. */
  public static List<SparseObject> in(Site record, List<Finding> findings) {
    Map<FieldPath, Integer> beneath = new HashMap<>();
    findings.forEach(
        finding ->
            finding.path().ancestors().forEach(path -> beneath.merge(path, 1, Integer::sum)));
    List<SparseObject> found = new ArrayList<>();
    search(record, beneath, found);
    return found;
  }

  private static void search(
      Site parent, Map<FieldPath, Integer> beneath, List<SparseObject> found) {
    for (Site site : parent.children()) {
      Integer findings = beneath.get(site.path());
      if (findings != null && isSparse(site)) {
        found.add(new SparseObject(site, findings));
      } else if (findings != null) {
        search(site, beneath, found);
      }
    }
  }

  /**
   * Returns whether the field is a sparse struct that could be stored as JSON text. JSON text is
   * ruled out if the struct or any field inside it has a declared type, or if the struct contains
   * NaN or Infinity.
   */
  private static boolean isSparse(Site site) {
    Shape shape = site.shape();
    return TypeQueries.isStruct(site.type())
        && shape.declared().form() == Declared.Form.NOTHING
        && shape.isSparse()
        && !shape.holds(Trait.NOT_FINITE);
  }
}
