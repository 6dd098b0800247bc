package dev.joist.inference.scan;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Type;
import java.util.List;
import java.util.Optional;

/**
 * Transforms parsed records into rows, before any inference or check sees them. A reshaper runs the
 * user's recipes: scripts whose steps rename, drop or compute fields, or filter records. All worker
 * threads share one instance, so it must be thread-safe.
 */
public interface Reshaper {
  Reshaper NONE =
      new Reshaper() {
        @Override
        public Optional<Reshaped> apply(
            Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
          // Estimate the size of the rows as columns at four bytes per value. An underestimate is
          // safe, because callers also take the size of the input text into account. The records
          // are contiguous on the tape (the flat list of parsed tokens), so the number of values is
          // the length of their token range, less one opening token per record.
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
   * @param used which of the field paths named in the recipes matched a field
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
   * Returns a finding for each field path that a recipe names but the input never has. {@code used}
   * says which paths matched anywhere in the scanned input.
   */
  List<Finding> unused(PathUse used);

  /**
   * Returns the column order that the recipes set for the keys of the object at this path. It
   * overrides the order in which those keys appear in the input.
   */
  List<String> keyOrder(FieldPath object);

  /** Returns a reshaper that runs this one's steps, and then those of {@code next}. */
  Reshaper then(Reshaper next);

  /**
   * Returns a hash of the recipes' steps, or empty if there is no recipe. Comments in a recipe do
   * not affect the hash.
   */
  Optional<String> recipeHash();

  /** Returns whether some of the recipes, one after another, have this {@link #recipeHash}. */
  default boolean includesRecipes(String hash) {
    return false;
  }

  /**
   * Returns where the recipes put a field of the input, if its type stays as it is. Returns empty
   * if they may remove the field or change its values.
   */
  default Optional<FieldPath> destinationOf(FieldPath field) {
    return Optional.of(field);
  }

  /**
   * Returns the type to which the recipes cast a field of the input, if they do nothing else to it.
   */
  default Optional<Type> castOf(FieldPath field) {
    return Optional.empty();
  }

  /**
   * Returns a reshaper with only those steps that may move, change or remove one of these fields.
   * Returns empty if such a step reads any other field.
   */
  default Optional<Reshaper> onlyFor(List<FieldPath> fields) {
    return Optional.of(this);
  }

  /**
   * Returns the reshaper for a run that starts now. If this one belongs to a run already, returns
   * it as it is.
   */
  default Reshaper started() {
    return this;
  }

  /**
   * Returns whether the reshaper asks for the line numbers of records. If so, the thread that reads
   * the input must count the lines of each chunk of text before a worker thread parses it.
   */
  default boolean needsLines() {
    return false;
  }

  /**
   * Returns whether a {@code null} in place of a record is counted as filtered out, and is no
   * error.
   */
  default boolean passesOverNulls() {
    return false;
  }
}
