package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import java.util.List;
import java.util.Optional;

/**
 * Transforms parsed records into rows, as a recipe does, before any inference or check sees them.
 * All worker threads share one instance, so it must be thread-safe.
 */
public interface Reshaper {
  Reshaper NONE =
      new Reshaper() {
        @Override
        public Optional<Reshaped> apply(
            Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
          // Estimate four bytes for each token inside a record. A low estimate is enough, since
          // callers also count the chunk's size. Parsed records are adjacent on the tape, so one
          // subtraction counts their tokens.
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
   * The outcome of reshaping some records.
   *
   * @param rows the new records, each pointing at the text of the input record that it came from
   * @param filtered how many records were left out on purpose
   * @param used which of the reshaper's own paths matched something
   * @param weight roughly how many bytes the rows take as columns
   */
  record Reshaped(Records rows, int filtered, PathUse used, long weight) {}

  /**
   * Reshapes the records, and appends the new rows to the same {@link Tape}. Returns empty if the
   * rows would take more than {@code mostWeight} bytes as columns.
   */
  Optional<Reshaped> apply(
      Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight);

  /**
   * Returns a finding for each path in the recipes that matched nothing in the input. It is called
   * with the merged {@link PathUse} of the scan.
   */
  List<Finding> unused(PathUse used);

  /**
   * Returns the keys of the object at this path whose column order the recipes fix, regardless of
   * which key the input shows first.
   */
  List<String> keyOrder(FieldPath object);

  /** Returns a reshaper that runs this one's steps, and then those of {@code next}. */
  Reshaper then(Reshaper next);

  /**
   * Returns a hash of the recipes' steps, or empty if there is no recipe. Comments in a recipe do
   * not affect the hash.
   */
  Optional<String> recipeHash();

  /**
   * Returns whether the reshaper asks for the line numbers of records. If so, lines must be counted
   * before a chunk is handed to a worker.
   */
  default boolean needsLines() {
    return false;
  }
}
