package dev.joist.validator.internal.rules;

import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports a JSON object key that query engines would refuse or rename as a column name. */
final class KeyName implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "key-name",
          "a key is empty, starts or ends with white space, or differs only by case from an earlier key at the same path",
          "Such a key is usually a mistake in the program that wrote it. Spark refuses such columns, and DuckDB renames them.",
          "rename the key",
          "store it under that name",
          new RuleDoc.Example("{\"sku\": 1}\n{\"SKU\": 2}", "{\"sku\": 1}\n{\"sku\": 2}"),
          RuleDoc.Tag.CURABLE);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public boolean concernsOnlyNewColumns() {
    return true;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    List<Finding> findings = new ArrayList<>();
    Map<String, Site> byLowerCase = new HashMap<>();
    for (Site field : TypeQueries.isStruct(site.type()) ? site.children() : List.<Site>of()) {
      String key = field.key().orElseThrow();
      Site earlier = byLowerCase.putIfAbsent(key.toLowerCase(Locale.ROOT), field);
      String fault = fault(key, earlier);
      if (fault != null && field.shape().present() > 0) {
        String message =
            field.path() + " " + fault + "; Spark refuses, and DuckDB renames, such columns";
        findings.add(field.shape().all().finding(DOC, field.path(), message));
      }
    }
    return findings;
  }

  private static @Nullable String fault(String key, @Nullable Site earlier) {
    if (key.isEmpty()) {
      return "is an empty key";
    }
    if (isSpace(key.charAt(0)) || isSpace(key.charAt(key.length() - 1))) {
      return "starts or ends with white space";
    }
    return earlier == null ? null : "differs only by case from " + earlier.path();
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
