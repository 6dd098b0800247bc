package dev.joist.converter.column;

import java.util.List;

/**
 * Fills a {@link Batch} from the repetition and definition levels of one leaf column. This undoes
 * what {@link LevelBuilder} does. The levels are those of a stored file, and may be numbered
 * differently from the batch's own schema, as when the file has an old layout of lists.
 *
 * <p>A column's levels also tell which of the structs, lists and maps above it are present. Of the
 * columns below such a field, only the first fills its buffer. The others just count its values.
 */
public final class LevelReader {
  private final List<Step> steps;
  private final int firstOwn;

  /** For each repetition level, the definition level at which that list or map has an entry. */
  private final int[] entryDefinitions = new int[Byte.MAX_VALUE + 1];

  /**
   * A field on the way down to the column. A pair of levels starts a new value of the field if its
   * definition level is at least {@code definition}, and its repetition level at most {@code
   * repetition}.
   */
  public record Step(Node node, int definition, int repetition) {
    /** Returns 1 if a pair of levels starts a new value of the field, and otherwise 0. */
    int valuesAt(int repetitionLevel, int definitionLevel) {
      return ~((repetition - repetitionLevel) | (definitionLevel - definition))
          >>> (Integer.SIZE - 1);
    }

    int valuesIn(Levels levels) {
      byte[] repetitions = levels.repetitions();
      byte[] definitions = levels.definitions();
      int values = 0;
      for (int i = 0, size = levels.size(); i < size; i++) {
        values += valuesAt(repetitions[i], definitions[i]);
      }
      return values;
    }
  }

  /**
   * Creates the reader of one column.
   *
   * @param steps the fields from the top of the record downwards. They end above the column if only
   *     its ancestors are wanted.
   * @param firstOwn the index of the first step whose buffer no earlier column fills
   */
  public LevelReader(List<Step> steps, int firstOwn) {
    this.steps = steps;
    this.firstOwn = firstOwn;
    for (Step step : steps) {
      if (step.node.form() == Form.ENTRIES) {
        entryDefinitions[step.repetition] = step.definition;
      }
    }
  }

  /**
   * Enters a column's levels into a batch whose count of rows is already set. The caller then
   * appends the column's values. Returns false if the levels contradict each other, or those of an
   * earlier column.
   */
  public boolean read(Levels levels, Batch batch) {
    if (!continuesOnlyOpenLists(levels) && !onlyRepeatsNulls(levels)) {
      return false;
    }
    FieldBuffer parent = batch.root();
    Step above = new Step(batch.schema(), 0, 0);
    for (int i = 0; i < steps.size() && parent.count > 0; i++) {
      Step step = steps.get(i);
      if (i >= firstOwn && step.node.form() != Form.ENTRIES && !hasAny(levels, step)) {
        // Making no buffer for a field without values keeps wide, sparse batches small.
        return true;
      }
      FieldBuffer field =
          i >= firstOwn ? parent.growingChild(step.node) : parent.child(step.node.level());
      if (field == null) {
        return !hasAny(levels, step);
      }
      if (i >= firstOwn && fill(levels, above, parent, step, field) != parent.count) {
        return false;
      }
      parent = field;
      above = step;
    }
    return parent.count > 0 || !hasAny(levels, above);
  }

  private static boolean hasAny(Levels levels, Step step) {
    byte[] definitions = levels.definitions();
    for (int i = 0; i < levels.size(); i++) {
      if (definitions[i] >= step.definition) {
        return true;
      }
    }
    return false;
  }

  /** Fills the buffer of one field, and returns how many values of its parent the levels have. */
  private static int fill(
      Levels levels, Step above, FieldBuffer parent, Step step, FieldBuffer field) {
    int size = levels.size();
    // The usual case of a field outside lists that is never null needs no loop.
    if (step.repetition == 0
        && size == parent.count
        && levels.count(0, size, step.definition) == size) {
      field.count = size;
      return size;
    }
    int parents = above.valuesIn(levels);
    field.count = step.valuesIn(levels);
    if (field.form == Form.ENTRIES) {
      countBefore(levels, above, step, parents, parent.starts);
    } else if (field.count < parents) {
      countBefore(levels, step, above, field.count, field.places);
      if (field.count > 0 && field.places.array()[field.count - 1] == field.count - 1) {
        // The values have no gaps between them, and so need no places.
        field.places.resize(0);
      }
    }
    return parents;
  }

  /**
   * Lists, for each of the {@code values} values of {@code field}, how many values of {@code other}
   * start before it. Lists and nulls come at random, so the loop has no branch. It writes at every
   * level, and moves on only if the level starts a value.
   */
  private static void countBefore(Levels levels, Step field, Step other, int values, Ints out) {
    byte[] repetitions = levels.repetitions();
    byte[] definitions = levels.definitions();
    int[] counts = out.resize(values + 1);
    for (int i = 0, size = levels.size(), value = 0, others = 0; i < size; i++) {
      counts[value] = others;
      value += field.valuesAt(repetitions[i], definitions[i]);
      others += other.valuesAt(repetitions[i], definitions[i]);
    }
    out.resize(values);
  }

  /**
   * Returns whether each level that adds to a list follows an entry of that list, and is one too.
   */
  private boolean continuesOnlyOpenLists(Levels levels) {
    if (steps.get(steps.size() - 1).repetition == 0) {
      return true;
    }
    byte[] repetitions = levels.repetitions();
    byte[] definitions = levels.definitions();
    int before = 0;
    int shortfall = levels.size() > 0 ? -repetitions[0] : 0;
    for (int i = 0; i < levels.size(); i++) {
      int needed = entryDefinitions[repetitions[i]];
      shortfall |= (before - needed) | (definitions[i] - needed);
      before = definitions[i];
    }
    return shortfall >= 0;
  }

  /**
   * Returns whether each level that adds to a list that is not open just repeats the null before
   * it. DuckDB writes a null array of fixed size as one null for each element. Such levels start no
   * value of any field.
   */
  private boolean onlyRepeatsNulls(Levels levels) {
    byte[] repetitions = levels.repetitions();
    byte[] definitions = levels.definitions();
    int before = -1;
    for (int i = 0; i < levels.size(); i++) {
      if (repetitions[i] > 0
          && definitions[i] != before
          && Math.min(before, definitions[i]) < entryDefinitions[repetitions[i]]) {
        return false;
      }
      before = definitions[i];
    }
    return true;
  }
}
