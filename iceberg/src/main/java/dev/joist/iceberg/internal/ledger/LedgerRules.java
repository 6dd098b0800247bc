package dev.joist.iceberg.internal.ledger;

import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.RuleProvider;
import dev.joist.inference.shape.Tally;
import java.util.List;

/**
 * The validation rules {@code changed-file} and {@code repeated-file}, which compare input files
 * with the files that a table has already loaded.
 */
public final class LedgerRules implements RuleProvider {
  public static final RuleDoc CHANGED_FILE =
      new RuleDoc(
          "changed-file",
          "a file that the table has loaded has changed since. It does not fire if the file was rotated, or if a file of uncompressed JSON Lines in UTF-8 only gained lines at its end",
          "The table has the rows of the file's old contents. Skipping the file would lose its new rows. Loading it again would double its unchanged rows, unless the table has a key.",
          "put the file back as it was, and send new records in a new file; for a log that was rotated, give the log's directory as the input",
          "load the whole file again, and keep its old rows",
          new RuleDoc.Example(
              "{\"id\": 1}\n(load the file, then change it to:)\n{\"id\": 2}",
              "{\"id\": 1}\n(load the file, then change it to:)\n{\"id\": 1}\n{\"id\": 2}",
              "joist load"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  public static final RuleDoc REPEATED_FILE =
      new RuleDoc(
          "repeated-file",
          "a new file has the same text as a loaded file with another name. The rule does not fire if Joist can tell that the loaded file was moved, rotated or compressed",
          "The new file may be a copy, or a loaded file that was renamed so much that Joist cannot match it. The table then has its rows twice. Joist still loads the file, because two batches can really be the same.",
          "leave loaded files under their names, or move them out of the input; a rollback undoes this load",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"id\": 1}\n(next file)\n{\"id\": 1}",
              "{\"id\": 1}\n(next file)\n{\"id\": 2}",
              "joist load"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.WARNING);

  public static final RuleDoc FORGOTTEN_KEYS =
      new RuleDoc(
          "forgotten-keys",
          "a rebuild changes a table's key or order field, so that the table no longer recognizes the keys that were deleted",
          "A table remembers a deleted key so that a late, older record cannot bring its row back. After such a rebuild, that record would bring the row back.",
          "load no records that are older than those deletions",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"id\": 1, \"sku\": \"a\", \"v\": 2, \"gone\": true}\n(loaded with --primary-key id --order-by v --delete-when gone)",
              "{\"id\": 1, \"sku\": \"a\", \"v\": 2, \"gone\": false}\n(loaded in the same way, so that no key was deleted)",
              "joist table rebuild --primary-key sku"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.WARNING);

  public static final RuleDoc UNORDERED_ROWS =
      new RuleDoc(
          "unordered-rows",
          "a rebuild finds several rows with the same key, and has no order field to say which row to keep",
          "A table does not keep its rows in the order in which they were loaded. A change of type, a compaction and a rebuild all move rows. So the row that is kept may not be the newest.",
          "rebuild with --order-by; a rollback brings the other rows back",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"id\": 1}\n{\"id\": 1}",
              "{\"id\": 1}\n{\"id\": 2}",
              "joist table rebuild --primary-key id"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.WARNING);

  @Override
  public List<RuleDoc> rules() {
    return List.of(CHANGED_FILE, REPEATED_FILE, FORGOTTEN_KEYS, UNORDERED_ROWS);
  }

  public static List<Finding> changed(List<String> files) {
    return about(
        CHANGED_FILE,
        files,
        (files.size() == 1 ? "a file has" : Words.count(files.size(), "file") + " have")
            + " changed since being loaded");
  }

  public static List<Finding> repeated(List<String> files) {
    return about(
            REPEATED_FILE,
            files,
            (files.size() == 1 ? "a file has" : Words.count(files.size(), "file") + " have")
                + " the text of one that is loaded from another place")
        .stream()
        .map(Finding::asWarning)
        .toList();
  }

  private static List<Finding> about(RuleDoc rule, List<String> files, String message) {
    List<Location> first =
        files.stream()
            .limit(Tally.SIGHTINGS_KEPT)
            .map(file -> new Location(file, 1, 1, ""))
            .toList();
    return files.isEmpty()
        ? List.of()
        : List.of(new Finding(rule, FieldPath.ROOT, files.size(), first, message));
  }
}
