package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Tally;
import java.util.List;
import java.util.Optional;

/** Drill takes a top-level list for the whole of its file. */
final class FileLayout implements Rule {
  private static final RuleDoc DOC =
      new RuleDoc(
          "file-layout",
          "a file has a top-level list, and any other top-level value",
          "Drill silently stops at the end of a list that starts a file, and fails on one that comes later.",
          "write one record a line, or one list for the whole file",
          Optional.of("read it all"),
          new RuleDoc.Example(
              "[{\"id\": 1}]\n[{\"id\": 2}]", "[{\"id\": 1}, {\"id\": 2}]", "--profile drill"));

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Violation> check(Site site, Site parent, Evidence evidence) {
    Tally lists = evidence.listsAmongOthers();
    if (!site.path().isRoot() || lists.isEmpty()) {
      return List.of();
    }
    return List.of(
        new Violation(
            DOC,
            FieldPath.ROOT,
            lists,
            "a top-level list is not alone in its file, so Drill would not read all the records"));
  }
}
