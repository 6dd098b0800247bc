package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import java.util.List;

/** The check of records against a contract, declared types, or both. */
public final class ContractCheck implements RecordCheck {
  final Term record;

  /** Creates the check. That the fields {@code seenTo} have a value is left to another. */
  public ContractCheck(Declared declared, List<FieldPath> seenTo, Allowance allowance) {
    for (FieldPath key : seenTo) {
      Declared field = declared.at(key);
      declared =
          field.form() == Declared.Form.NOTHING ? declared : declared.with(key.steps(), field);
    }
    record = new Term(FieldPath.ROOT, declared, allowance);
  }

  @Override
  public boolean isMetBy(Shape records) {
    return ShapeProof.holds(record.declared, records);
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    RecordWalker walker = new RecordWalker(tape, faults);
    for (int index = 0; index < records.count(); index++) {
      walker.check(record, index, records.token(index), records.isTombstone(index));
    }
  }
}
