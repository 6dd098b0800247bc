package dev.joist.inference.shape;

import dev.joist.core.Kind;
import java.io.Serializable;
import java.util.List;

/** In which files a path had a type, and how soon. Files count from 0, among those with records. */
public final class FileSpread implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Drill fixes its schema from this many records at the start of each file. */
  public static final int FIRST_BATCH = 4_096;

  private final Tally typed = new Tally();
  private final Tally late = new Tally();
  private int firstFileWithout;

  /** Returns, for each file in which it had a type, where that first showed. */
  public Tally typed() {
    return typed;
  }

  /** Returns those of {@link #typed} that lie after the first batch. */
  public Tally late() {
    return late;
  }

  /** Returns the first file in which it had no type, or the number of files. */
  public int firstFileWithout() {
    return firstFileWithout;
  }

  /**
   * Notes which paths had a type in one whole file.
   *
   * @param whole the shape of the input, which that file's records are already merged into
   * @param ordinal its place among the files that have records
   */
  public static void note(Shape whole, Shape file, int ordinal) {
    Tally typed = whereTyped(file);
    if (typed.isEmpty()) {
      return;
    }
    whole.growingSpread().add(ordinal, typed.first());
    note(whole.elements(), file.elements(), ordinal);
    file.members().forEach((key, member) -> note(whole.member(key), member, ordinal));
  }

  /** A type shows at any value but null, and for an object at its first key. */
  private static Tally whereTyped(Shape shape) {
    Tally typed = new Tally();
    for (Kind kind : shape.kinds()) {
      if (kind != Kind.OBJECT) {
        typed.add(shape.tally(kind).first());
      }
    }
    for (Shape member :
        shape.isFolded() ? List.of(shape.memberValues()) : shape.members().values()) {
      typed.add(member.first());
    }
    return typed;
  }

  private void add(int file, Sighting firstTyped) {
    typed.add(firstTyped);
    if (firstTyped.record() > FIRST_BATCH) {
      late.add(firstTyped);
    }
    if (file == firstFileWithout) {
      firstFileWithout++;
    }
  }
}
