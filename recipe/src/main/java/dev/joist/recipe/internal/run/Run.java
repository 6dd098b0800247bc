package dev.joist.recipe.internal.run;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.Provenance;
import dev.joist.inference.scan.RecordRules;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.TapeValue;
import dev.joist.recipe.internal.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recipe, a list of steps such as {@code drop} and {@code unnest}, over the records on one
 * {@link Tape}. A tape is the JSON parser's flat list of tokens. Each record becomes zero or more
 * rows, and each row is appended to the same tape as soon as it is made.
 *
 * <p>A recipe can multiply a record's size, so this class limits the weight of the rows. A row's
 * weight is an estimate of its size in bytes when stored as columns.
 */
final class Run {
  /**
   * The rows made from one record may always total this many estimated bytes: 64 MiB. A large
   * record gets a higher limit, {@link #MOST_GROWTH} times its own size.
   */
  private static final long MOST_WEIGHT_OF_A_RECORD = 64 << 20;

  private static final int MOST_GROWTH = 16;

  private final List<Program.Line> lines;
  private final @Nullable Childless childless;
  private final Tape tape;
  private final FaultSink faults;
  private final Context context;
  private final UnusedPaths paths;
  private final Records written = new Records();
  private long weight;

  // State for the current record. "start" and "end" are its byte range in the input, and "line" is
  // the index of the running recipe step. The record's rows are too large once "weight" exceeds
  // weightLimit, or the tape holds more than tokenLimit tokens.
  private int start;
  private int end;
  private int line;
  private long weightLimit;
  private long tokenLimit;

  Run(
      List<Program.Line> lines,
      @Nullable Childless childless,
      Tape tape,
      Provenance from,
      Instant runStart,
      FaultSink faults) {
    this.childless = childless;
    this.lines = lines;
    this.tape = tape;
    this.faults = faults;
    context = new Context(tape, from, runStart);
    paths = new UnusedPaths(lines);
  }

  /**
   * Runs the recipe on each record, and returns the rows. Gives up and returns empty as soon as the
   * rows' estimated size in bytes exceeds {@code mostWeight}.
   */
  Optional<Reshaper.Reshaped> reshape(Records records, long mostWeight) {
    for (int record = 0; record < records.count(); record++) {
      start = records.start(record);
      end = records.end(record);
      context.recordStart = start;
      long room = Math.max(MOST_WEIGHT_OF_A_RECORD, (long) MOST_GROWTH * (end - start));
      weightLimit = Math.min(mostWeight, weight + room);
      tokenLimit = tape.size() + room / Tape.TOKEN_BYTES;
      reshapeWholeOrNotAtAll(record, records.token(record), mostWeight);
      if (weight > mostWeight) {
        return Optional.empty();
      }
    }
    return Optional.of(new Reshaper.Reshaped(written, context.filtered, paths.used(), weight));
  }

  private void reshapeWholeOrNotAtAll(int record, int token, long mostWeight) {
    int rowsBefore = written.count();
    int tokensBefore = tape.size();
    int textBefore = tape.copies().size();
    int filteredBefore = context.filtered;
    long weightBefore = weight;
    try {
      if (runFrom(0, new TapeValue(tape, token)) || weight > mostWeight) {
        if (childless != null && written.count() == rowsBefore) {
          writeTombstone(childless, token);
        }
        return;
      }
      String advice = "drop what is large before unnest repeats it, or split the record";
      faults.add(
          Fault.strict(RecordRules.LIMIT, FieldPath.ROOT, advice),
          record,
          token,
          () -> "the rows of one record take over 64 MiB, and 16 times its own size");
    } catch (StepFailure failure) {
      Program.Line failed = lines.get(line);
      faults.add(
          Fault.strict(RecipeRule.DOC, failed.step().target(), RecipeRule.DOC.remedy()),
          record,
          failure.token(token),
          () -> failure.getMessage() + ", at " + failed.place());
    }
    written.truncate(rowsBefore);
    tape.truncate(tokensBefore);
    tape.copies().resize(textBefore);
    context.filtered = filteredBefore;
    context.tombstone = false;
    weight = weightBefore;
  }

  /**
   * Runs the steps from index {@code first} onward on a row, and writes the resulting rows. Returns
   * false as soon as the rows are too large: their estimated bytes exceed {@code weightLimit}, or
   * the tape's token count exceeds {@code tokenLimit}.
   */
  private boolean runFrom(int first, Value row) {
    for (int index = first; index < lines.size(); index++) {
      line = index;
      paths.noteMatches(index, row);
      List<Value> rows = lines.get(index).step().apply(row, context);
      paths.noteMistakes(index, row, rows);
      if (rows.size() != 1) {
        for (int i = 0; i < rows.size(); i++) {
          if (!runFrom(index + 1, rows.get(i))) {
            return false;
          }
        }
        return true;
      }
      row = rows.get(0);
    }
    return write(row);
  }

  private void writeTombstone(Childless parent, int record) {
    int filtered = context.filtered;
    Optional<Value> tombstone =
        parent.tombstoneOf(new TapeValue(tape, record), lines, context, index -> line = index);
    context.filtered = filtered;
    context.tombstone = tombstone.isPresent();
    tombstone.ifPresent(this::write);
  }

  /** Writes a finished row, and returns false if the rows are now too large. */
  private boolean write(Value row) {
    int token = context.writer.write(row, start);
    written.add(token, start, end);
    if (context.tombstone) {
      written.markTombstone();
      context.tombstone = false;
    }
    weight += tape.weight(token);
    return weight <= weightLimit && tape.size() <= tokenLimit;
  }
}
