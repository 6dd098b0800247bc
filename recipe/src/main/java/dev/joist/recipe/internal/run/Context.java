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

/** What one worker keeps while it runs a recipe over some records. */
public final class Context {

  final TapeWriter writer;
  int filtered;
  boolean tombstone;

  int recordStart;
  private final Provenance from;
  private final RecordIndex index;
  private @Nullable JsonReader reader;

  /** The element that each {@code []} of the running step, and each list of a spread, stands at. */
  private Value[] registers = new Value[0];

  Context(Tape tape, Provenance from) {
    this.from = from;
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

  /** Returns the value that a string holds as JSON text. */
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
