package dev.joist.inference.scan;

import java.util.function.Supplier;

/** Takes the faults that a stage finds in records that are on a tape. */
public interface FaultSink {
  /**
   * Notes a fault. Faults must come in the order of their records.
   *
   * @param record the index of the record among those that the stage was given
   * @param token the offending value
   * @param cause what is wrong, without any data value; asked for only if it will be shown
   */
  void add(Fault fault, int record, int token, Supplier<String> cause);
}
