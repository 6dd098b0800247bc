package dev.joist.validator;

import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One difference between two contracts, the JSON Schemas that fix the columns of a data set.
 *
 * @param breaking whether the change may break a load or a query. It is false only if the column
 *     keeps its Parquet type and the two contracts stay compatible in the requested {@link
 *     Direction}.
 */
public record Change(FieldPath path, boolean breaking, String description) {
  private static final RuleDoc BREAKING =
      rule(
          "breaking-change",
          "a change to a contract can refuse a record that the other contract takes, or changes the type of a column",
          "A load or a query that works under one contract can fail under the other.",
          "undo the change, or agree on it with those who write and read the data");
  private static final RuleDoc COMPATIBLE =
      rule(
          "compatible-change",
          "a contract changes without breaking",
          "It is listed so that a review sees every change.",
          "nothing needs to be done");

  /**
   * Returns the changes as a result that a {@link ReportFormat} can render. A breaking change
   * becomes an error, and any other a warning. Every error and warning points at line 1 of {@code
   * file}.
   */
  public static Result asResult(List<Change> changes, String file) {
    List<Finding> findings =
        changes.stream()
            .sorted(Comparator.comparing(change -> !change.breaking))
            .map(
                change -> {
                  Finding finding =
                      new Finding(
                          change.breaking ? BREAKING : COMPATIBLE,
                          change.path,
                          1,
                          List.of(new Location(file, 1, 1, "")),
                          change.sentence());
                  return change.breaking ? finding : finding.asWarning();
                })
            .toList();
    return Result.of(findings, Optional.empty(), List.of(), Caller.JAVA);
  }

  /** Returns the field's path and the description, such as "price: it is removed". */
  public String sentence() {
    return (path.isRoot() ? "the record" : path) + ": " + description;
  }

  private static RuleDoc rule(String name, String firesWhen, String reason, String remedy) {
    return new RuleDoc(
        name, firesWhen, reason, remedy, /* ifAllowed= */ "", new RuleDoc.Example("", ""));
  }
}
