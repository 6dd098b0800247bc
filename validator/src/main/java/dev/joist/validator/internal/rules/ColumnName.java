package dev.joist.validator.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import dev.joist.validator.output.TableColumns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stricter {@code key-name} rule, for loading into a table. The ordinary rule, {@code usual},
 * reports JSON keys that make poor column names. This rule also reports names that would make the
 * table unreadable to query engines, such as two that differ only by case. No option can turn these
 * extra errors into warnings.
 */
record ColumnName(Rule usual, TableColumns table) implements Rule {
  @Override
  public RuleDoc doc() {
    return usual.doc();
  }

  @Override
  public boolean concernsOnlyNewColumns() {
    return true;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (!site.path().isRoot()) {
      return List.of();
    }
    Map<FieldPath, Finding> findings = new LinkedHashMap<>();
    site.withDescendants()
        .forEach(
            object ->
                usual
                    .check(object, site, evidence)
                    .forEach(finding -> findings.put(finding.path(), finding)));
    // Existing columns are sorted first, so that when two names clash, the new field is the one
    // reported.
    Map<String, FieldPath> taken = new HashMap<>();
    List<Site> fields =
        site.withDescendants().stream()
            .filter(field -> field.key().isPresent())
            .sorted(Comparator.comparing(field -> table.columns().memberAt(field.path()).isEmpty()))
            .toList();
    for (Site field : fields) {
      String fault =
          fault(
              field.path(),
              taken.putIfAbsent(dotted(field.path()).toLowerCase(Locale.ROOT), field.path()));
      if (fault != null && field.shape().present() > 0) {
        findings.put(
            field.path(),
            field
                .shape()
                .all()
                .finding(
                    doc(), field.path(), field.path() + " " + fault + ", which a table cannot have")
                .neverAllowed());
      }
    }
    return List.copyOf(findings.values());
  }

  private @Nullable String fault(FieldPath path, @Nullable FieldPath earlier) {
    String name = dotted(path);
    if (earlier != null) {
      return (dotted(earlier).equals(name)
              ? "has the same dotted name as "
              : "differs only by case from ")
          + earlier;
    }
    return path.last().equals(new FieldPath.Key(""))
        ? "is an empty key"
        : table.isReservedName(name) ? "has the name of one of Iceberg's metadata columns" : null;
  }

  /**
   * Returns the name by which Iceberg finds a column, such as {@code items.element.sku} for {@code
   * items[].sku}.
   */
  private static String dotted(FieldPath path) {
    return path.steps().stream()
        .map(
            step ->
                step instanceof FieldPath.Key key
                    ? key.name()
                    : step == FieldPath.Each.ELEMENT ? "element" : "value")
        .collect(joining("."));
  }
}
