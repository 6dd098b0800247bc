package dev.joist.inference.spi.shape;

import java.io.Serializable;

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

  void add(int file, Sighting firstTyped) {
    typed.add(firstTyped);
    if (firstTyped.record() > FIRST_BATCH) {
      late.add(firstTyped);
    }
    if (file == firstFileWithout) {
      firstFileWithout++;
    }
  }
}
