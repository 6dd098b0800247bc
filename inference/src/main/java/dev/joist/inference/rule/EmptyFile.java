package dev.joist.inference.rule;

import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Tally;
import dev.joist.inference.typing.Site;
import java.util.List;

/** The rule that reports files with no record. */
public final class EmptyFile implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "empty-file",
          "a file has no record and no other finding",
          "An empty file is often a failed export. If the whole input has no field, the run fails even when this rule is allowed, because a Parquet file needs at least one column.",
          "export the file again or leave it out",
          "skip it",
          new RuleDoc.Example(
              "{\"id\": 1}\n(next file)\n[]", "{\"id\": 1}\n(next file)\n[{\"id\": 2}]"),
          RuleDoc.Tag.WHOLE_INPUT);

  /**
   * Returns one finding that covers all the empty files. This is also called when there are no rows
   * although no file is empty. The finding then says that the recipe (the user's script that
   * transforms records) filtered out every record.
   */
  public static Finding of(Evidence evidence) {
    if (evidence.emptyFiles().isEmpty()) {

      return new Finding(DOC, FieldPath.ROOT, 1, evidence.start(), "the recipe leaves no record");
    }
    List<String> files = evidence.emptyFiles();
    List<Location> first =
        files.stream()
            .limit(Tally.SIGHTINGS_KEPT)
            .map(file -> new Location(file, 1, 1, ""))
            .toList();
    String message =
        files.size() == 1
            ? "a file has no record"
            : Words.count(files.size(), "file") + " have no record";
    return new Finding(DOC, FieldPath.ROOT, files.size(), first, message);
  }

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    // A rejects file is empty if nothing was set aside.
    return site.path().isRoot()
            && !evidence.emptyFiles().isEmpty()
            && evidence.sources().syntax().held() == null
        ? List.of(of(evidence))
        : List.of();
  }
}
