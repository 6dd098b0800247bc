package dev.joist.inference.spi.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import java.util.BitSet;
import java.util.List;

/**
 * Changes records before anything else sees them, as a recipe does. It is shared between the
 * workers.
 */
public interface Reshaper {
  Reshaper NONE =
      new Reshaper() {
        @Override
        public Reshaped apply(Tape tape, Records records, FaultSink faults) {
          return new Reshaped(records, 0, new BitSet());
        }

        @Override
        public List<Violation> unused(BitSet used) {
          return List.of();
        }

        @Override
        public List<String> keyOrder(FieldPath object) {
          return List.of();
        }
      };

  /**
   * What became of some records.
   *
   * @param rows the new records, each with the text of the one that it came from
   * @param filtered how many were left out on purpose
   * @param used which of the reshaper's own paths matched something
   */
  record Reshaped(Records rows, int filtered, BitSet used) {}

  /** Writes the new records after the old ones on the same tape. */
  Reshaped apply(Tape tape, Records records, FaultSink faults);

  /** Returns a violation for each of its paths that is not among those used. */
  List<Violation> unused(BitSet used);

  /** Returns the keys of an object whose order it fixes, whichever of them is seen first. */
  List<String> keyOrder(FieldPath object);
}
