package dev.joist.inference.scan;

import java.util.function.Supplier;

/**
 * Receives the faults (breaches of a rule) that a recipe (a script that transforms records) or a
 * {@link RecordCheck} finds in parsed records. The records are on a tape, a flat list of tokens.
 */
public interface FaultSink {
  /**
   * Notes a fault. Faults must come in the order of their records.
   *
   * @param record the index of the record among those that the recipe or check was given
   * @param token the index on the tape of the offending value
   * @param cause what is wrong, without any data value; called only if the text will be shown
   */
  void add(Fault fault, int record, int token, Supplier<String> cause);
}
