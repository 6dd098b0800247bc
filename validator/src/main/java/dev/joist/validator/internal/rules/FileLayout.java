package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * Reports a file that has a top-level list and any other top-level value. Apache Drill assumes that
 * a top-level list is the whole file.
 */
final class FileLayout implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "file-layout",
          "a file has a top-level list, and also another top-level value",
          "If a file starts with a list, Drill silently stops reading at the end of that list. If a top-level list comes later, Drill fails.",
          "write one record a line, or one list for the whole file",
          "read it all",
          new RuleDoc.Example(
              "[{\"id\": 1}]\n[{\"id\": 2}]", "[{\"id\": 1}, {\"id\": 2}]", "--profile drill"),
          RuleDoc.Tag.DRILL);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    Tally lists = evidence.listsAmongOthers();
    if (!site.path().isRoot() || lists.isEmpty()) {
      return List.of();
    }
    return List.of(
        lists.finding(
            DOC,
            FieldPath.ROOT,
            "a top-level list is not alone in its file, so Drill would not read all the records"));
  }
}
