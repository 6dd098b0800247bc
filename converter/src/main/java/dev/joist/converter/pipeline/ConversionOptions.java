package dev.joist.converter.pipeline;

import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.inference.FieldPath;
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
    return layout.checks(declared, times, allowance);
  }

  /**
   * Returns the validation result for an input, from the statistics and errors ({@link Evidence})
   * that a full scan collected. If there is a primary key, the result omits the row counts: they
   * depend on deduplication, which happens only when the rows are written.
   *
   * @throws JoistException if the primary key or the partitions do not suit the input's types
   */
  public Result verdict(Check check, Evidence evidence) {
    Result verdict = check.verdict(evidence);
    LayoutFit.check(layout, verdict, check.judge().typing(), evidence);
    return verdict.ok() && !layout.primaryKey().isEmpty()
        ? verdict.withRows(Optional.empty())
        : verdict;
  }

  public ConversionOptions withTable(TableColumns other) {
    return new ConversionOptions(validator, layout, rejectLimit, files, other);
  }
}
