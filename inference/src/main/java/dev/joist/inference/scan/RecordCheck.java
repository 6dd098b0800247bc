package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.shape.Shape;

/**
 * A check of single records, such as validation against a contract (a JSON Schema). All worker
 * threads share one instance, so it must be thread-safe.
 */
public interface RecordCheck {
  /**
   * Returns true if the records' {@link Shape}, their statistics by path, proves that they all
   * pass. {@link #check} is then not called for these records.
   */
  boolean isMetBy(Shape records);

  /**
   * Checks each record, and reports each rule violation to {@code faults}. A check may also replace
   * a record, by appending a changed copy to the tape (the flat list of parsed tokens).
   */
  void check(Tape tape, Records records, FaultSink faults);
}
