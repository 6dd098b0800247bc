package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Shape;
import dev.joist.validator.rule.ContractRules;
import java.util.List;

/**
 * Checks that the rows of one record have the same order-by values. Under a parent key they win or
 * lose together, which values of their own could not decide.
 */
final class OneOrderPerRecord implements RecordCheck {
  private final List<FieldPath> fields;

  OneOrderPerRecord(List<FieldPath> fields) {
    this.fields = fields;
  }

  @Override
  public boolean isMetBy(Shape records) {
    return false;
  }

  @Override
  public void check(Tape tape, Records rows, FaultSink faults) {
    for (FieldPath field : fields) {
      FieldReader reader = new FieldReader(field);
      Fault fault =
          Fault.strict(
              ContractRules.TYPE_MISMATCH,
              field,
              "give " + Option.ORDER_BY + " a field of the parent");
      for (int row = 1; row < rows.count(); row++) {
        int earlier = rows.continuesRecord(row) ? reader.find(tape, rows.token(row - 1)) : -1;
        int own = earlier < 0 ? -1 : reader.find(tape, rows.token(row));
        if (own >= 0 && !isSame(tape, earlier, own)) {
          faults.add(
              fault,
              row,
              own,
              () ->
                  field
                      + " orders the records of a parent key, but differs between the rows of one record");
        }
      }
    }
  }

  private static boolean isSame(Tape tape, int one, int other) {
    return (tape.tag(one) == Tape.INTEGER && tape.tag(other) == Tape.INTEGER)
        ? tape.integer(one) == tape.integer(other)
        : JsonText.of(tape, one).equals(JsonText.of(tape, other));
  }
}
