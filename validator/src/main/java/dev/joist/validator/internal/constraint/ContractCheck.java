package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import java.util.List;
import java.util.Optional;

/**
 * Checks records against a contract (a JSON Schema), the types that the user declared for single
 * fields, or both.
 */
public final class ContractCheck implements RecordCheck {
  final FieldCheck record;
  private final List<FieldPath> layoutFields;
  private final Optional<String> rescueColumn;

  /**
   * Creates the check for an output that has no primary key, no ordering field and no partition
   * fields.
   */
  public ContractCheck(Declared declared, Allowance allowance) {
    this(declared, List.of(), List.of(), allowance);
  }

  /**
   * Creates the check.
   *
   * @param requiredElsewhere fields whose missing or null values a different check already reports.
   *     This check treats them as optional, to avoid reporting the same problem twice.
   * @param layoutFields the primary key fields, the field that orders records with the same primary
   *     key, and the partition fields
   */
  public ContractCheck(
      Declared declared,
      List<FieldPath> requiredElsewhere,
      List<FieldPath> layoutFields,
      Allowance allowance) {
    this.layoutFields = layoutFields;
    rescueColumn = declared.rescueColumn();
    for (FieldPath field : layoutFields) {
      if (declared.at(field).has(Declared.Flag.RESCUE)) {
        throw new JoistException(
            Option.RESCUE
                + " needs a column of its own, but "
                + field
                + " is a key, order or partition field");
      }
    }
    for (FieldPath key : requiredElsewhere) {
      Declared field = declared.at(key);
      declared =
          field.form() == Declared.Form.NOTHING ? declared : declared.with(key.steps(), field);
    }
    record = new FieldCheck(FieldPath.ROOT, declared, allowance);
  }

  @Override
  public boolean isMetBy(Shape records) {
    return ShapeProof.holds(record.declared, records);
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    Rescue rescue = rescueColumn.map(column -> new Rescue(column, layoutFields, tape)).orElse(null);
    RecordWalker walker = new RecordWalker(tape, faults, rescue);
    for (int index = 0; index < records.count(); index++) {
      walker.check(record, index, records.token(index), records.isTombstone(index));
      if (rescue != null) {
        rescue.finish(records, index, faults);
      }
    }
  }
}
