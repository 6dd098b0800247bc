package dev.joist.validator.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.PathPattern;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * Warns when a type is declared for a path that matches no field of the input or of the contract (a
 * JSON Schema).
 */
public record UnusedPath(List<FieldPath> declared) implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "unused-path",
          "a path in the recipe, in --type or in a rule such as --unique matches nothing in the whole input. That is a warning, unless the path is probably a mistake. It is an error if a recipe or a rule names staus and the data has status, if a step drops ssn and the data has user.ssn, or if a set step would erase a field because its input is missing. It is also an error if a step drops api_key and leaves apiKey",
          "Such a path is often misspelled, and then does nothing. A misspelled drop would leave in the output the values that it was meant to remove, and a misspelled set would erase a column.",
          "check the path's spelling",
          "go on although the path matches nothing",
          new RuleDoc.Example(
              "{\"number\": \"7\"}", "{\"id\": \"7\"}", "--recipe samples/id.recipe"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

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
    // A load with no new file can still change the type of a column.
    if (evidence.sources().all().isEmpty()) {
      return List.of();
    }
    if (site.path().isRoot()) {
      return declared.stream()
          .filter(path -> path.isPattern() && matchesNothing(PathPattern.of(path), site))
          .map(path -> warning(path, "", evidence))
          .toList();
    }
    return site.shape().present() > 0
            || !declared.contains(site.path())
            || evidence.faults().hasAt(site.path())
        ? List.of()
        : List.of(warning(site.path(), ", so its column is all null", evidence));
  }

  private static boolean matchesNothing(PathPattern pattern, Site record) {
    return record.withDescendants().stream().noneMatch(site -> pattern.covers(site.path()));
  }

  private static Finding warning(FieldPath path, String outcome, Evidence evidence) {

    return new Finding(
            DOC,
            path,
            1,
            evidence.start(),
            path + " has a declared type, but matches nothing in the input" + outcome)
        .asWarning();
  }
}
