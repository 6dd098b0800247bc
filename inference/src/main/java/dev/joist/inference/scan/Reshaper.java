package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import java.util.List;
import java.util.Optional;

/**
 * Changes records before anything else sees them, as a recipe does. It is shared between the
 * workers.
 */
public interface Reshaper {
  Reshaper NONE =
      new Reshaper() {
        @Override
        public Optional<Reshaped> apply(
            Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
          // A low guess, since the chunk's size counts too. Parsed records lie side by side.
          int count = records.count();
          long weight =
              count == 0
                  ? 0
                  : (long) Integer.BYTES
                      * (tape.next(records.token(count - 1)) - records.token(0) - count);
          return Optional.of(new Reshaped(records, 0, new PathUse(), weight));
        }

        @Override
        public List<Finding> unused(PathUse used) {
          return List.of();
        }

        @Override
        public List<String> keyOrder(FieldPath object) {
          return List.of();
        }

        @Override
        public Reshaper then(Reshaper next) {
          return next;
        }

        @Override
        public Optional<String> recipeHash() {
          return Optional.empty();
        }
      };

  /**
   * What became of some records.
   *
   * @param rows the new records, each with the text of the one that it came from
   * @param filtered how many were left out on purpose
   * @param used which of the reshaper's own paths matched something
   * @param weight roughly how many bytes the rows take as columns
   */
  record Reshaped(Records rows, int filtered, PathUse used, long weight) {}

  /** Writes the new records after the old ones on the same tape; empty if they pass a weight. */
  Optional<Reshaped> apply(
      Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight);

  /** Returns a finding for each of its paths that is not among those used. */
  List<Finding> unused(PathUse used);

  /** Returns the keys of an object whose order it fixes, whichever of them is seen first. */
  List<String> keyOrder(FieldPath object);

  /** Returns a reshaper that runs this one's steps, and then those of {@code next}. */
  Reshaper then(Reshaper next);

  /** Returns a hash of the steps of its recipes, which comments do not change; empty for none. */
  Optional<String> recipeHash();

  /**
   * Returns whether it asks for the line of a record, which must then be known before a worker has
   * it.
   */
  default boolean needsLines() {
    return false;
  }
}
