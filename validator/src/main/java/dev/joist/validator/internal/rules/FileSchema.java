package dev.joist.validator.internal.rules;

import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.FileSpread;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * Reports a field whose type can be inferred from some input files but not from others, for example
 * because they lack the field. Apache Drill infers each file's schema separately.
 */
final class FileSchema implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "file-schema",
          "a field has a type in one file, but is absent or null throughout another file that has records. Only that field is reported, not the fields inside it. The rule does not look inside maps, whose keys are expected to vary",
          "Drill reads each file by itself, and guesses a type for a field that a file lacks. The guess then clashes with the other files.",
          "give the field a value in every file",
          "store it as it is",
          new RuleDoc.Example(
              "{\"id\": 1, \"note\": \"gift\"}\n(next file)\n{\"id\": 2}",
              "{\"id\": 1, \"note\": \"gift\"}\n(next file)\n{\"id\": 2, \"note\": \"rush\"}",
              "--profile drill"),
          RuleDoc.Tag.DRILL,
          RuleDoc.Tag.WHOLE_INPUT);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    List<String> files = evidence.filesWithRecords();
    if (!lacksInSome(site, files) || lacksInSome(parent, files)) {
      return List.of();
    }
    FileSpread spread = site.shape().spread().orElseThrow();
    long lacking = files.size() - spread.typed().count();
    String message =
        site.path()
            + " has a type in "
            + Words.count(spread.typed().count(), "file")
            + " but none in "
            + files.get(spread.firstFileWithout())
            + (lacking == 1 ? "" : " and " + Words.count(lacking - 1, "other"));
    return List.of(spread.typed().finding(DOC, site.path(), message));
  }

  private static boolean lacksInSome(Site site, List<String> files) {
    return !site.path().isRoot()
        && site.shape()
            .spread()
            .filter(spread -> spread.typed().count() < files.size())
            .isPresent();
  }
}
