package dev.joist.converter.compare;

import java.io.Serializable;
import java.util.List;

/** What to look for among values. {@code precisions} has an element for each field. */
public record Comparison(Sought sought, List<Precision> precisions) implements Serializable {
  /** Which entries offend. */
  public enum Sought {
    /** Those whose values an earlier entry has, or one of the others. */
    REPEATED,
    /** Those whose values none of the others has. */
    MISSING
  }
}
