package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.spi.scan.Charge;
import dev.joist.inference.spi.scan.FaultSink;
import dev.joist.inference.spi.scan.RecordCheck;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.validator.spi.Layout;
import java.util.List;

/** Every record has each field of the primary key. */
public final class KeysPresent implements RecordCheck {
  private final List<Charge> keys;

  public KeysPresent(List<FieldPath> primaryKey) {
    keys =
        primaryKey.stream()
            .map(
                key -> Charge.strict(ContractRules.MISSING_FIELD, key, "give every record its key"))
            .toList();
  }

  @Override
  public boolean isMetBy(Shape records) {
    return keys.isEmpty();
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    for (int record = 0; record < records.count(); record++) {
      for (Charge key : keys) {
        if (Layout.find(tape, records.token(record), key.path()) < 0) {
          faults.add(
              key,
              record,
              records.token(record),
              () -> key.path() + " is in the primary key, but is null or absent");
        }
      }
    }
  }
}
