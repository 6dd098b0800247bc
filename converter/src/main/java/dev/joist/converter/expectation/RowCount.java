package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.key.Key;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.RuleDoc;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rule that reports an input with too few rows. */
public record RowCount(long least) implements Expectation {
  static final RuleDoc DOC =
      new RuleDoc(
          "row-count",
          "there are fewer rows than --min-rows asks for",
          "An export that was cut off between two records is still valid JSON Lines, so no other rule notices it. Records that are set aside, filtered out, replaced or deleted do not count as rows.",
          "export the data again, or lower the limit",
          "keep the rows that there are",
          new RuleDoc.Example("{\"id\": 1}", "{\"id\": 1}\n{\"id\": 2}", "--min-rows 2"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  public RowCount {
    if (least < 0) {
      throw new JoistException(Option.MIN_ROWS + " cannot be negative");
    }
  }

  @Override
  public Option option() {
    return Option.MIN_ROWS;
  }

  @Override
  public List<FieldPath> fields() {
    return List.of();
  }

  @Override
  public boolean needsKeptRows(Key key) {
    return true;
  }

  @Override
  public Optional<Breach> check(ScannedRows rows, Circumstances run) throws IOException {
    long count = rows.kept().orElseThrow().kept();
    Optional<StoredTable> rest = run.restOfInput();
    if (count < least && rest.isPresent()) {
      count += rest.get().count(least - count);
    }
    if (count >= least) {
      return Optional.empty();
    }
    String message =
        (count == 1 ? "there is " : "there are ")
            + Words.count(count, "row")
            + (rest.isPresent() ? " with those of the table" : "")
            + ", fewer than "
            + option().givenAs(least);
    return Optional.of(
        new Breach(
            new Finding(DOC, FieldPath.ROOT, 1, rows.evidence().start(), message), Set.of()));
  }
}
