package dev.joist.recipe.internal.run;

import dev.joist.core.tape.Tape;
import dev.joist.recipe.internal.value.RecordIndex;
import dev.joist.recipe.internal.value.TapeWriter;
import dev.joist.recipe.internal.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one worker keeps while it runs a recipe over some records. */
public final class Context {

  final TapeWriter writer;
  int filtered;
  boolean tombstone;

  private final RecordIndex index;

  /** The element that each {@code []} of the running step, and each list of a spread, stands at. */
  private Value[] registers = new Value[0];

  Context(Tape tape) {
    writer = new TapeWriter(tape);
    index = new RecordIndex(tape);
  }

  /**
   * Returns what some keys lead to from a row, or null. It is quickest given the same list each
   * time.
   */
  public @Nullable Value find(Value row, List<String> keys) {
    return index.find(row, keys);
  }

  /** Counts a row that a step leaves out on purpose. */
  public void noteFiltered() {
    filtered++;
  }

  /** Notes that the row at hand only names a key to delete. */
  public void noteTombstone() {
    tombstone = true;
  }

  public String toJson(Value value) {
    return writer.toJson(value);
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
