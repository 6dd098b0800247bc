package dev.joist.converter.internal.decode;

import dev.joist.converter.column.Levels;
import dev.joist.converter.column.Physical;
import dev.joist.core.tape.ByteSink;
import java.util.BitSet;

/** The levels and the non-null values of one column, for some consecutive rows. */
public record ColumnSlice(Levels levels, ByteSink values) {
  public ColumnSlice() {
    this(new Levels(), new ByteSink());
  }

  void clear() {
    levels.resize(0);
    values.resize(0);
  }

  /** Takes out the rows whose bits are set, of the {@code rows} that the slice has. */
  public void removeRows(BitSet removed, int rows, StoredLeaf leaf) {
    int entry = 0;
    int at = 0;
    int keptEntries = 0;
    int keptBytes = 0;
    // Each turn takes a run of rows that are all kept or all removed.
    for (int row = 0, runEnd; row < rows; row = runEnd) {
      boolean isKept = !removed.get(row);
      runEnd = isKept ? removed.nextSetBit(row) : removed.nextClearBit(row);
      runEnd = runEnd < 0 ? rows : runEnd;
      int entryEnd = leaf.repetition() == 0 ? runEnd : afterRows(entry, runEnd - row);
      int end = afterValues(at, levels.count(entry, entryEnd, leaf.definition()), leaf.physical());
      if (isKept) {
        System.arraycopy(
            levels.repetitions(), entry, levels.repetitions(), keptEntries, entryEnd - entry);
        System.arraycopy(
            levels.definitions(), entry, levels.definitions(), keptEntries, entryEnd - entry);
        System.arraycopy(values.array(), at, values.array(), keptBytes, end - at);
        keptEntries += entryEnd - entry;
        keptBytes += end - at;
      }
      entry = entryEnd;
      at = end;
    }
    levels.resize(keptEntries);
    values.resize(keptBytes);
  }

  private int afterRows(int entry, int rows) {
    byte[] repetitions = levels.repetitions();
    for (int started = 0;
        entry < levels.size() && (started < rows || repetitions[entry] != 0);
        entry++) {
      started += repetitions[entry] == 0 ? 1 : 0;
    }
    return entry;
  }

  private int afterValues(int at, int count, Physical physical) {
    for (int i = 0; physical.width() == 0 && i < count; i++) {
      at = physical.endOfValue(values.array(), at);
    }
    return at + count * physical.width();
  }
}
