package dev.joist.converter.expectation;

import dev.joist.converter.compare.NewestTime;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.key.Key;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.RuleDoc;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rule that reports an input whose newest time is too long ago. */
public record Stale(FieldPath field, Duration oldest) implements Expectation {
  static final RuleDoc DOC =
      new RuleDoc(
          "stale",
          "the newest time in the field of --max-age is older than the given duration, or the field holds no date or timestamp",
          "No other rule notices a job that has stopped, or that exports the same old data again and again. A time without an offset counts as UTC. A date counts as the end of that day in UTC.",
          "export current data, or raise the limit",
          "keep the old rows",
          new RuleDoc.Example(
              "{\"at\": \"2001-03-01T10:00:00Z\"}",
              "{\"at\": \"2101-03-01T10:00:00Z\"}",
              "--max-age at=7d"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  public Stale {
    Expectations.checkIsField(field, Option.MAX_AGE);
    if (oldest.isNegative()) {
      throw new JoistException(Option.MAX_AGE + " cannot be negative");
    }
  }

  @Override
  public Option option() {
    return Option.MAX_AGE;
  }

  @Override
  public List<FieldPath> fields() {
    return List.of(field);
  }

  @Override
  public boolean needsKeptRows(Key key) {
    return false;
  }

  @Override
  public Optional<Breach> check(ScannedRows rows, Circumstances run) throws IOException {
    Optional<NewestTime> newest = rows.gathered().newest(field);
    Optional<StoredTable> rest = run.restOfInput();
    if (isFresh(newest, run)) {
      return Optional.empty();
    }
    boolean hasTime = newest.isPresent();
    if (rest.isPresent()) {
      try (ScannedRows stored =
          ScannedRows.of(rest.get().read(fields(), null), Wanted.newest(field), run.workspace())) {
        if (isFresh(stored.gathered().newest(field), run)) {
          return Optional.empty();
        }
        hasTime |= stored.gathered().newest(field).isPresent();
      }
    }
    Finding finding =
        new Finding(
            DOC,
            field,
            1,
            newest.map(time -> List.of(rows.locate(time.place()))).orElse(rows.evidence().start()),
            hasTime
                ? "the newest time in " + field + " is more than " + Words.duration(oldest) + " old"
                : field + " has no date or time, so its age is unknown");
    return Optional.of(
        new Breach(
            (hasTime ? finding : finding.withFix(fixForNoTime(rows)))
                .expecting(field + "=" + Words.duration(oldest)),
            Set.of()));
  }

  private boolean isFresh(Optional<NewestTime> newest, Circumstances run) {
    return newest
        .filter(time -> Duration.between(time.time(), run.start()).compareTo(oldest) <= 0)
        .isPresent();
  }

  private String fixForNoTime(ScannedRows rows) {
    return UnknownFields.nearMiss(rows.record(), field)
        .map(meant -> "write " + meant)
        .orElse(
            "name a field with ISO 8601 times; a recipe makes those of numbers with from_millis or from_seconds, and of other text with parse_timestamp");
  }
}
