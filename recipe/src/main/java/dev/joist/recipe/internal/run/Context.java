package dev.joist.recipe.internal.run;

import dev.joist.core.tape.Tape;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Provenance;
import dev.joist.recipe.internal.value.JsonReader;
import dev.joist.recipe.internal.value.RecordIndex;
import dev.joist.recipe.internal.value.TapeWriter;
import dev.joist.recipe.internal.value.Value;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The mutable state of one thread while it runs a recipe over a batch of records. A recipe is a
 * list of steps, such as {@code set} and {@code where}, that turn each record into rows.
 */
public final class Context {

  final TapeWriter writer;
  int filtered;
  boolean tombstone;

  int recordStart;
  private final @Nullable Provenance from;
  private final Instant runStart;
  private final RecordIndex index;
  private @Nullable JsonReader reader;

  /**
   * The loop variables of the running recipe step. Each register holds the current element of a
   * list or map that the step loops over. For example, {@code set a[].x = b[].y} keeps the current
   * element of {@code a} in one register, and the current value of {@code b[].y} in another.
   *
   * <p>There is one register for each {@code []} or {@code *} in the target of {@code set}. There
   * is also one for each path in the expression that loops over some other list.
   */
  private Value[] registers = new Value[0];

  Context(Tape tape, @Nullable Provenance from, Instant runStart) {
    this.runStart = runStart;
    this.from = from;
    writer = new TapeWriter(tape);
    index = new RecordIndex(tape);
  }

  /**
   * Returns a context for expressions on finished rows, which no longer know their file and line.
   */
  public static Context ofRows(Tape tape, Instant runStart) {
    return new Context(tape, null, runStart);
  }

  /**
   * Returns the nested value at these object keys in a row, or null if a key is absent. Lookups are
   * cached by the identity of {@code keys}, so callers should reuse one {@code List} instance per
   * path.
   */
  public @Nullable Value find(Value row, List<String> keys) {
    return index.find(row, keys);
  }

  /** Counts a row that a step, such as {@code where}, filters out. */
  public void noteFiltered() {
    filtered++;
  }

  /**
   * Marks the current row as a tombstone: a row that only names a primary key to delete from the
   * table.
   */
  public void noteTombstone() {
    tombstone = true;
  }

  public String toJson(Value value) {
    return writer.toJson(value);
  }

  /** Parses a string value as JSON, and returns the parsed value. */
  public Value fromJson(Value string) {
    reader = reader != null ? reader : new JsonReader();
    return reader.read(string);
  }

  public Instant runStart() {
    return runStart;
  }

  public String sourceFile() {
    return provenance().fileOf(recordStart);
  }

  public long sourceLine() {
    return provenance().lineOf(recordStart);
  }

  public Value register(int index) {
    return registers[index];
  }

  public void setRegister(int index, Value value) {
    if (index >= registers.length) {
      registers = Arrays.copyOf(registers, 2 * index + 1);
    }
    registers[index] = value;
  }

  private Provenance provenance() {
    if (from == null) {
      throw new JoistException(
          "only a recipe knows a record's file and line; set a field to it there");
    }
    return from;
  }
}
