package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.shape.Shape;

/** Judges records one by one, as a contract does. It is shared between the workers. */
public interface RecordCheck {
  /** Returns true if a shape proves that all its records pass, so that none need be looked at. */
  boolean isMetBy(Shape records);

  /** Notes the faults. It may also write a row to the end of the tape, to replace a record. */
  void check(Tape tape, Records records, FaultSink faults);
}
