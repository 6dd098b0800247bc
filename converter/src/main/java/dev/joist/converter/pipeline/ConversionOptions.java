package dev.joist.converter.pipeline;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.Breach;
import dev.joist.converter.expectation.Circumstances;
import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.Check;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.output.TableColumns;
import dev.joist.validator.output.Target;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a conversion checks, partitions, deduplicates and encodes its rows. The options are plain
 * values, so they can be sent to other machines.
 *
 * @param rejectLimit how many records may be rejected; null if the run keeps no rejects
 * @param table the columns of the target table; null if the output is not a table
 */
public record ConversionOptions(
    ValidatorSettings validator,
    Layout layout,
    Expectations expectations,
    @Nullable RejectLimit rejectLimit,
    FileOptions files,
    @Nullable TableColumns table)
    implements Target, Serializable {
  /** Builds the {@link Check} that validates a run's input under these options. */
  public Check check() {
    return validator.checkFor(this);
  }

  @Override
  public List<FieldPath> keyAndOrder() {
    return layout.keyAndOrder();
  }

  @Override
  public List<FieldPath> partitionFields() {
    return layout.partitioning().fields();
  }

  @Override
  public List<RecordCheck> recordChecks(
      Declared declared, Typing.Times times, Allowance allowance) {
    return Stream.concat(
            layout.checks(declared, times, allowance).stream(),
            expectations.compiledAssertions(allowance).stream())
        .toList();
  }

  /**
   * Returns the verdict on an input by every rule that a scan can judge. If there is a primary key,
   * the result omits the row counts, which depend on deduplication.
   *
   * @throws JoistException if the primary key or the partitions do not suit the input's types
   */
  public Verdict verdict(Check check, Evidence evidence) {
    Result result = check.verdict(evidence);
    LayoutFit.check(layout, result, check.judge().typing(), evidence);
    return new Verdict(
        result.ok() && layout.hasKey() ? result.withRows(Optional.empty()) : result, evidence);
  }

  /**
   * Completes a {@link #verdict} with the rules about the whole data set.
   *
   * @param table the table that the rows are loaded into; null if the run is no load
   * @throws JoistException if a rule cannot be checked, and no error fails the input anyway
   */
  public Verdict expecting(
      Verdict soFar,
      Check check,
      ScannedRows rows,
      @Nullable StoredTable table,
      Workspace workspace) {
    Expectations.Outcome outcome =
        expectations.check(
            rows, new Circumstances(table, layout.key(), expectations.start(), workspace));
    Result result =
        check
            .judge()
            .add(soFar.result(), outcome.breaches().stream().map(Breach::finding).toList());
    for (JoistException failure : outcome.failures()) {
      if (result.ok()) {
        throw failure;
      }
      result = result.withNote("a rule was not checked: " + failure.template());
    }
    for (String note : outcome.unchecked()) {
      result = result.withNote(note);
    }
    return new Verdict(result, soFar.evidence(), outcome.breaches());
  }

  /** Returns these options for a run that starts now. */
  public ConversionOptions started() {
    return with(expectations.started());
  }

  public ConversionOptions with(Expectations other) {
    return new ConversionOptions(validator, layout, other, rejectLimit, files, table);
  }

  public ConversionOptions with(ValidatorSettings other) {
    return new ConversionOptions(other, layout, expectations, rejectLimit, files, table);
  }

  public ConversionOptions with(Layout other) {
    return new ConversionOptions(validator, other, expectations, rejectLimit, files, table);
  }

  public ConversionOptions withTable(TableColumns other) {
    return new ConversionOptions(validator, layout, expectations, rejectLimit, files, other);
  }
}
