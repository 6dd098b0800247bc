package dev.joist.inference.scan;

import java.io.Serializable;

/**
 * How many records of the input met each fate.
 *
 * @param sound those that broke no record rule
 * @param broken those that did
 * @param setAside those of either kind that were left out for a fault
 * @param filtered those that a recipe left out on purpose
 * @param tombstones how many rows only name a key to delete
 */
public record Counts(long sound, long broken, long setAside, long filtered, long tombstones)
    implements Serializable {
  static final Counts NONE = new Counts(0, 0, 0, 0, 0);

  public long all() {
    return sound + broken;
  }

  Counts plus(Counts other) {
    return new Counts(
        sound + other.sound,
        broken + other.broken,
        setAside + other.setAside,
        filtered + other.filtered,
        tombstones + other.tombstones);
  }
}
