package dev.joist.core.source;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that say where the records are in the input and how they are parsed.
 *
 * @param recordsPath the JSON keys that lead from the top-level object to the value that holds the
 *     records, such as {@code data} for {@code {"data": [...]}}; empty if the records are at the
 *     top level
 * @param recordsLabel the text that messages show for {@code recordsPath}
 * @param recordsKey for input such as {@code {"u1": {...}, "u2": {...}}}, the name of a field that
 *     is added to each record to hold "u1" or "u2"; null for other input
 * @param relaxed whether syntax beyond strict JSON is accepted
 * @param pathFields whether a directory name such as {@code region=eu} adds a field, here {@code
 *     region} with the value "eu", to the records of the files below that directory
 * @param isPrinted whether Joist wrote the text itself, so that it has no comment even in relaxed
 *     syntax
 * @param held for rejects files, the syntax of the input that their records came from; otherwise
 *     null
 */
public record Syntax(
    List<String> recordsPath,
    String recordsLabel,
    @Nullable String recordsKey,
    boolean relaxed,
    boolean pathFields,
    boolean isPrinted,
    @Nullable Syntax held)
    implements Serializable {
  /** The JSON Lines that Joist prints for stored rows. They may have NaN and Infinity. */
  public static final Syntax PRINTED =
      new Syntax(List.of(), "", null, true, false, /* isPrinted= */ true, /* held= */ null);

  /** Creates the syntax of a user's input. */
  public Syntax(
      List<String> recordsPath,
      String recordsLabel,
      @Nullable String recordsKey,
      boolean relaxed,
      boolean pathFields) {
    this(
        recordsPath,
        recordsLabel,
        recordsKey,
        relaxed,
        pathFields,
        /* isPrinted= */ false,
        /* held= */ null);
  }

  public static final Syntax STRICT = new Syntax(List.of(), "", null, false, false);

  /**
   * Returns whether the top-level object only encloses the records, as in {@code {"data": [...]}},
   * instead of being a record itself.
   */
  public boolean isWrapped() {
    return !recordsPath.isEmpty() || isKeyed();
  }

  public boolean isKeyed() {
    return recordsKey != null;
  }

  /** Returns the syntax of rejects files that hold records of this syntax. */
  public Syntax inRejects() {
    return new Syntax(List.of(), "", null, false, false, /* isPrinted= */ false, this);
  }
}
