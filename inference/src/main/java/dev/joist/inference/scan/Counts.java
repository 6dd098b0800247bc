package dev.joist.inference.scan;

import java.io.Serializable;

/**
 * How many records of the input were parsed, broken, set aside or filtered out.
 *
 * @param sound the records that were parsed without an error
 * @param broken the records with a parse error, such as malformed JSON or a duplicate key
 * @param setAside the records, sound or broken, that were left out for breaking a rule
 * @param filtered the records that a recipe (a script that transforms records) filtered out
 * @param tombstones how many rows are deletions, which only name the primary key to delete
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

  public Counts minus(Counts other) {
    return new Counts(
        sound - other.sound,
        broken - other.broken,
        setAside - other.setAside,
        filtered - other.filtered,
        tombstones - other.tombstones);
  }
}
