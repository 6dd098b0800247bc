package dev.joist.converter.column;

import java.util.Arrays;

/** A growing list of ints, whose array callers may read directly. */
public final class Ints {
  private static final int SMALL = 256;

  private int[] values = new int[4];
  private int size;

  public int[] array() {
    return values;
  }

  public int size() {
    return size;
  }

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size < SMALL ? 4 * size : size + size / 2);
    }
    values[size++] = value;
  }

  /**
   * Sets the size, and returns the backing array. Values at indexes below the new size are kept.
   */
  public int[] resize(int newSize) {
    if (newSize > values.length) {
      values = Arrays.copyOf(values, Math.max(newSize, size + size / 2));
    }
    size = newSize;
    return values;
  }
}
