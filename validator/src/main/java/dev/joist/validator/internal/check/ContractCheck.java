package dev.joist.validator.internal.check;

import dev.joist.inference.FieldPath;
import dev.joist.inference.spi.rule.Allowance;
import dev.joist.inference.spi.scan.FaultSink;
import dev.joist.inference.spi.scan.RecordCheck;
import dev.joist.inference.spi.schema.Declared;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import java.util.List;

/** The check of records against a contract, declared types, or both. */
public final class ContractCheck implements RecordCheck {
  final Term record;

  /**
   * Creates the check. Whether the fields of a primary key are present is left to its own check.
   */
  public ContractCheck(Declared declared, List<FieldPath> primaryKey, Allowance allowance) {
    for (FieldPath key : primaryKey) {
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
      walker.check(record, index, records.token(index));
    }
  }
}
