package dev.joist.converter.expectation;

import dev.joist.converter.compare.Comparison;
import dev.joist.converter.compare.Offenders;
import dev.joist.converter.compare.Precision;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.ValueFilter;
import dev.joist.converter.compare.Values;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.key.Key;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rule that reports each value of a field which a field of another data set lacks. */
public final class BrokenReference implements Expectation {
  private static final long serialVersionUID = 1L;

  static final RuleDoc DOC =
      new RuleDoc(
          "broken-reference",
          "the field of --references has a value that is missing from the data set that it refers to. Null passes",
          "A join silently drops such a row. Values of different JSON types are never equal, so the string \"7\" is not the number 7.",
          "correct the value, or add the row that it refers to",
          "keep such rows",
          new RuleDoc.Example(
              "{\"customer_id\": 9}",
              "{\"customer_id\": 1}",
              "--references customer_id=customers.id --config samples/shop/joist.yaml"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  private final FieldPath field;
  private final FieldPath otherField;

  /** Null on a cluster's executors, which only gather values. */
  private final transient Referenced other;

  public BrokenReference(FieldPath field, Referenced other, FieldPath otherField) {
    this.field = Expectations.checkIsField(field, option());
    this.other = other;
    this.otherField = Expectations.checkIsField(otherField, option());
  }

  public Referenced other() {
    return other;
  }

  BrokenReference to(Referenced changed) {
    return new BrokenReference(field, changed, otherField);
  }

  @Override
  public Option option() {
    return Option.REFERENCES;
  }

  @Override
  public List<FieldPath> fields() {
    return List.of(field);
  }

  @Override
  public boolean needsKeptRows(Key key) {
    return true;
  }

  /**
   * A load looks in the other data set's table first, and reads its input only for values that are
   * still missing.
   */
  @Override
  public Optional<Breach> check(ScannedRows rows, Circumstances run) throws IOException {
    Type type = ComparedTypes.of(rows, field, option());
    Values values = rows.gathered().keptValues(fields());
    List<ScannedRows> others = new ArrayList<>();
    try {
      StoredTable own = run.table();
      if (own != null) {
        ValueFilter filter = values.buckets().filter();
        if (filter.isEmpty()) {
          return Optional.empty();
        }
        List<FieldPath> fields = List.of(otherField);
        other
            .readTable(
                table ->
                    ScannedRows.of(
                        (table.identity().equals(own.identity()) ? own : table)
                            .read(fields, filter),
                        Wanted.values(fields, filter),
                        run.workspace()))
            .ifPresent(others::add);
        if (missing(values, type, others).count() == 0) {
          return Optional.empty();
        }
      }
      Optional<ScannedRows> input = other.scanInput(otherField, /* mayBeEmpty= */ own != null);
      input.ifPresent(others::add);
      Offenders missing = missing(values, type, others);
      if (missing.count() == 0) {
        return Optional.empty();
      }
      String target = other.name() + "." + otherField;
      Finding finding =
          new Finding(
              DOC,
              field,
              missing.count(),
              missing.first().stream().map(value -> rows.locate(value.place())).toList(),
              field
                  + " has "
                  + Words.count(missing.count(), "value")
                  + " that "
                  + target
                  + " lacks"
                  + input
                      .map(theirs -> likelyCause(rows, theirs))
                      .orElse(
                          "; the load of "
                              + other.name()
                              + " did not pass, so only its table counts"));
      return Breach.of(finding.expecting(field + "=" + target), missing, rows);
    } finally {
      IOUtils.close(others.toArray(new ScannedRows[0]));
    }
  }

  private Offenders missing(Values values, Type type, List<ScannedRows> others) throws IOException {
    List<Type> types = new ArrayList<>(List.of(type));
    others.stream()
        .filter(theirs -> theirs.evidence().rows() > 0)
        .forEach(theirs -> types.add(ComparedTypes.of(theirs, otherField, option())));
    return values.compare(
        new Comparison(Comparison.Sought.MISSING, List.of(Precision.of(types))),
        others.stream().map(theirs -> theirs.gathered().keptValues(List.of(otherField))).toList());
  }

  /** Returns the end of the message, if more than some rows seem to be wrong. */
  private String likelyCause(ScannedRows rows, ScannedRows theirs) {
    if (theirs.evidence().rows() > 0 && !UnknownFields.has(theirs.record(), otherField)) {
      return "; "
          + other.name()
          + " has no such field"
          + UnknownFields.nearMiss(theirs.record(), otherField)
              .map(meant -> ", but has " + meant)
              .orElse("");
    }
    Type own = rows.typeOf(field);
    Type wanted = theirs.typeOf(otherField);
    if (TypeQueries.isString(own) != TypeQueries.isString(wanted) && !TypeQueries.isJson(wanted)) {
      return "; it is of type " + own.label() + ", and the other of type " + wanted.label();
    }
    return theirs.evidence().counts().broken() > 0
        ? "; " + other.name() + " has records that could not be read"
        : "";
  }
}
