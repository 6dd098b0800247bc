package dev.joist.converter.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes a column's repetition and definition levels for one {@link Batch}, by walking down the
 * column's path.
 *
 * <p>The walk keeps a list of <em>entries</em>, each a repetition level and a definition level, and
 * starts with one entry for each row. An entry is <em>live</em> until the walk meets a null or an
 * empty list for it. A live entry carries the column's highest definition level. At an optional
 * field, the entries that lack the field get the definition level reached so far, and stop being
 * live. At a list or map, each live entry is replaced by one entry for each element. A field that
 * is always present needs no work.
 */
public final class LevelBuilder {
  private Levels entries = new Levels();
  private Levels spare = new Levels();

  /**
   * The index in {@link #entries} of each live entry. Valid only while {@link #liveKnown} is true.
   */
  private final Ints live = new Ints();

  private boolean liveKnown;
  private int liveCount;
  private byte liveMark;
  private int definition;
  private int repetition;

  /**
   * Appends a column's repetition and definition levels for one batch to {@code out}. The column's
   * type must not have changed since the batch was filled, which {@link Batch#valuesOf} checks.
   */
  public void append(Batch batch, Column column, Levels out) {
    liveMark = (byte) column.maxDefinition();
    liveCount = batch.rows();
    liveKnown = false;
    definition = 0;
    repetition = 0;
    entries.fill(liveCount, 0, liveMark);
    FieldBuffer buffer = batch.root();
    for (int i = 0; i < column.path().size() && buffer != null && liveCount > 0; i++) {
      PathStep level = column.path().get(i);
      FieldBuffer child = buffer.child(level);
      switch (level.repetition()) {
        case REPEATED -> expand(buffer.starts.array(), buffer.entries().count());
        case OPTIONAL -> narrow(child);
        case REQUIRED -> {}
      }
      buffer = child;
    }
    out.addAll(entries);
  }

  /**
   * Steps down into an optional field. Each live entry that has no value for that field stops being
   * live, and gets the definition level reached so far.
   */
  private void narrow(@Nullable FieldBuffer field) {
    int kept = field == null ? 0 : field.count();
    if (kept < liveCount) {
      boolean allLive = liveCount == entries.size();
      dropAll(allLive);
      if (field != null) {
        revive(field.places, kept, allLive);
      }
    }
    liveCount = kept;
    definition++;
  }

  private void dropAll(boolean allLive) {
    byte[] definitions = entries.definitions();
    if (allLive) {
      Arrays.fill(definitions, 0, liveCount, (byte) definition);
      return;
    }
    int[] indexes = liveKnown ? live.array() : findLive();
    for (int i = 0; i < liveCount; i++) {
      definitions[indexes[i]] = (byte) definition;
    }
  }

  private void revive(Ints places, int count, boolean allLive) {
    byte[] definitions = entries.definitions();
    int[] indexes = allLive ? live.resize(count) : live.array();
    int[] chosen = places.array();
    boolean leading = places.size() == 0;
    for (int i = 0; i < count; i++) {
      int place = leading ? i : chosen[i];
      int index = allLive ? place : indexes[place];
      indexes[i] = index;
      definitions[index] = liveMark;
    }
    liveKnown = true;
  }

  private int[] findLive() {
    byte[] definitions = entries.definitions();
    int[] indexes = live.resize(liveCount + 1);
    for (int i = 0, found = 0; i < entries.size(); i++) {
      indexes[found] = i;
      found += definitions[i] == liveMark ? 1 : 0;
    }
    return indexes;
  }

  /**
   * Replaces each live entry with one entry for each element of its list. An empty list keeps one
   * entry, which is no longer live.
   */
  private void expand(int[] starts, int elements) {
    // All list elements have the same levels, except for the first element of each list. Fill the
    // whole output with those levels, so that the loop below has to write only first elements.
    spare.fill(entries.size() + elements, ++repetition, liveMark);
    byte[] repetitions = entries.repetitions();
    byte[] definitions = entries.definitions();
    byte[] newRepetitions = spare.repetitions();
    byte[] newDefinitions = spare.definitions();
    int size = 0;
    for (int i = 0, list = 0; i < entries.size(); i++) {
      boolean isLive = definitions[i] == liveMark;
      int length =
          isLive ? (list + 1 < liveCount ? starts[list + 1] : elements) - starts[list++] : 1;
      newRepetitions[size] = repetitions[i];
      newDefinitions[size] = length == 0 ? (byte) definition : definitions[i];
      size += Math.max(length, 1);
    }
    spare.resize(size);
    Levels old = entries;
    entries = spare;
    spare = old;
    liveCount = elements;
    liveKnown = false;
    definition++;
  }
}
