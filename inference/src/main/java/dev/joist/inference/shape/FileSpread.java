package dev.joist.inference.shape;

import dev.joist.core.Kind;
import java.io.Serializable;
import java.util.List;

/**
 * Tracks in which files one field path showed a type, and how early in each file. A path shows a
 * type when it has a value other than null or an empty object. Files are numbered from 0, counting
 * only the files that have records.
 */
public final class FileSpread implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The number of records at the start of each file from which Apache Drill fixes its schema. */
  public static final int FIRST_BATCH = 4_096;

  private final Tally typed = new Tally();
  private final Tally late = new Tally();
  private int firstFileWithout;

  /**
   * Returns the tally of files in which the path showed a type. Each example location points to the
   * path's first typed value in one file.
   */
  public Tally typed() {
    return typed;
  }

  /**
   * Returns the tally of files in which the type first showed after {@link #FIRST_BATCH} records.
   */
  public Tally late() {
    return late;
  }

  /**
   * Returns the number of the first file in which the path showed no type, or the number of files
   * if it showed a type in all.
   */
  public int firstFileWithout() {
    return firstFileWithout;
  }

  /**
   * Notes which paths had a type in one whole file.
   *
   * @param whole the per-path statistics of the input so far, which already include the statistics
   *     in {@code file}
   * @param ordinal the file's number among the files that have records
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

  /**
   * Returns candidates for the location at which the path first showed a type. The candidates are
   * the first boolean, number, string and list at the path. An object shows a type only if it has a
   * key, so for objects the candidates are the first value of each key.
   */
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
