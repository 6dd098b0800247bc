package dev.joist.core.source;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that say where the records are in the input and how they are parsed.
 *
 * @param recordsPath the keys that lead from the top-level object to the value that holds the
 *     records; empty if the records are at the top level
 * @param recordsLabel {@code recordsPath} as messages show it
 * @param recordsKey if the records are the values of an object, the name of the field that receives
 *     each record's key; otherwise null
 * @param relaxed whether syntax beyond strict JSON is accepted
 * @param pathFields whether a directory called NAME=VALUE adds that field to the records of the
 *     files below it
 */
public record Syntax(
    List<String> recordsPath,
    String recordsLabel,
    @Nullable String recordsKey,
    boolean relaxed,
    boolean pathFields)
    implements Serializable {
  public static final Syntax STRICT = new Syntax(List.of(), "", null, false, false);

  /**
   * Returns whether the top-level object is a wrapper around the records instead of a record
   * itself.
   */
  public boolean isWrapped() {
    return !recordsPath.isEmpty() || isKeyed();
  }

  public boolean isKeyed() {
    return recordsKey != null;
  }
}
