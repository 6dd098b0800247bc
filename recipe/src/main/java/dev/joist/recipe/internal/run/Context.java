package dev.joist.recipe.internal.run;

import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.Provenance;
import dev.joist.recipe.internal.value.JsonReader;
import dev.joist.recipe.internal.value.RecordIndex;
import dev.joist.recipe.internal.value.TapeWriter;
import dev.joist.recipe.internal.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mutable state of one thread while it runs a recipe over a batch of records. */
public final class Context {

  final TapeWriter writer;
  int filtered;
  boolean tombstone;

  int recordStart;
  private final Provenance from;
  private final RecordIndex index;
  private @Nullable JsonReader reader;

  /**
   * The current element of each list or map that the running step iterates over. Each {@code []} or
   * {@code *} in the target of {@code set} has a register, as does each path in its expression that
   * goes through other lists.
   */
  private Value[] registers = new Value[0];

  Context(Tape tape, Provenance from) {
    this.from = from;
    writer = new TapeWriter(tape);
    index = new RecordIndex(tape);
  }

  /**
   * Returns the value reached by following these keys from a row, or null if a key is absent. Pass
   * the same list instance each time, since the lookup is cached by its identity.
   */
  public @Nullable Value find(Value row, List<String> keys) {
    return index.find(row, keys);
  }

  /** Counts a row that a step, such as {@code where}, filters out. */
  public void noteFiltered() {
    filtered++;
  }

  /** Marks the current row as a tombstone: a row that only names a key to delete from the table. */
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

  public String sourceFile() {
    return from.file();
  }

  public long sourceLine() {
    return from.lineOf(recordStart);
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
}
