package dev.joist.converter.expectation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.converter.compare.Comparison;
import dev.joist.converter.compare.Offenders;
import dev.joist.converter.compare.Place;
import dev.joist.converter.compare.Precision;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.ValueFilter;
import dev.joist.converter.compare.Values;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.key.Key;
import dev.joist.converter.layout.Layout;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.shape.Tally;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The rule that reports each row whose values in some fields repeat those of an earlier row, or of
 * a table's stored row.
 */
public record NotUnique(List<FieldPath> fields) implements Expectation {
  static final RuleDoc DOC =
      new RuleDoc(
          "not-unique",
          "two rows have the same values in the fields of --unique. In a load, one of them may be a row of the table. Rows with a null in those fields are not compared",
          "A repeated id doubles rows in every join, and often comes from an export that ran twice. Values are compared as they are stored, so 1 equals 1.0.",
          "send each row once; if a later row is to replace the earlier one, use --primary-key in place of --unique",
          "keep both rows",
          new RuleDoc.Example(
              "{\"id\": 1}\n{\"id\": 1}", "{\"id\": 1}\n{\"id\": 2}", "--unique id"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  public NotUnique {
    fields =
        fields.stream().distinct().map(field -> Layout.checkSingle(field, Option.UNIQUE)).toList();
  }

  @Override
  public Option option() {
    return Option.UNIQUE;
  }

  /**
   * The rows that remain never repeat their key. So whoever asks for that means the records before
   * any is replaced.
   */
  @Override
  public boolean needsKeptRows(Key key) {
    return key.isOfParent() || !fields.containsAll(key.fields());
  }

  @Override
  public Optional<Breach> check(ScannedRows rows, Circumstances run) throws IOException {
    Comparison comparison =
        new Comparison(
            Comparison.Sought.REPEATED,
            fields.stream()
                .map(field -> Precision.of(List.of(ComparedTypes.of(rows, field, option()))))
                .toList());
    boolean ofKeptRows = needsKeptRows(run.key());
    Values values =
        ofKeptRows ? rows.gathered().keptValues(fields) : rows.gathered().values(fields);

    StoredTable table =
        run.table() == null || ofKeptRows ? run.table() : run.table().beforeReplacing();
    if (table == null || table.count(1) == 0) {
      return breach(values.compare(comparison, List.of()), rows, run, rows::locate);
    }
    ValueFilter filter = values.buckets().filter();
    try (ScannedRows stored =
        ScannedRows.of(
            table.read(fields, filter), Wanted.values(fields, filter), run.workspace())) {
      return breach(
          values.compare(comparison, List.of(stored.gathered().values(fields))),
          rows,
          run,
          place -> table.positionOf(stored.locate(place)));
    }
  }

  /**
   * Gives each repeat's place with that of its original. The earlier of the two comes first, unless
   * that is in a table's data file.
   */
  private Optional<Breach> breach(
      Offenders repeats, ScannedRows rows, Circumstances run, IOFunction<Place, Location> inTable)
      throws IOException {
    if (repeats.count() == 0) {
      return Optional.empty();
    }
    List<Location> places = new ArrayList<>();
    String example = "";
    for (Offenders.Offender repeat : repeats.first()) {
      Location own = rows.locate(repeat.place());
      Location original =
          repeat.isOfOthers()
              ? inTable.apply(requireNonNull(repeat.original()))
              : rows.locate(requireNonNull(repeat.original()));
      List<Location> pair = repeat.isOfOthers() ? List.of(own, original) : List.of(original, own);
      List<Location> more = pair.stream().filter(place -> !places.contains(place)).toList();
      if (places.size() + more.size() > Tally.SIGHTINGS_KEPT) {
        break;
      }
      places.addAll(more);
      if (example.isEmpty()) {
        example =
            own.file()
                + ":"
                + own.line()
                + " repeats "
                + (repeat.isOfOthers()
                    ? "a row that the table has"
                    : original.file().equals(own.file())
                        ? "line " + original.line()
                        : original.file() + ":" + original.line());
      }
    }
    List<String> names = fields.stream().map(FieldPath::toString).toList();
    String message =
        Words.list(names, "and")
            + (names.size() == 1 ? " is not unique: " : " are not unique together: ")
            + example
            + (repeats.count() == 1
                ? ""
                : " (" + Words.count(repeats.count(), "repeat") + " in all)");
    Finding finding =
        new Finding(DOC, fields.get(0), repeats.count(), places, message)
            .withFix(fix(run.key()))
            .expecting(String.join(",", names));
    return Breach.of(finding, repeats, rows);
  }

  private String fix(Key key) {
    String ifReplacing = "send each row once; if a later row is to replace the earlier one, ";
    if (key.isEmpty()) {
      return ifReplacing
          + "use "
          + fields.stream().map(Option.PRIMARY_KEY::toPaste).collect(joining(" "))
          + " in place of "
          + option();
    }
    return needsKeptRows(key)
        ? "give each row a value of its own"
        : ifReplacing + "remove " + option();
  }
}
