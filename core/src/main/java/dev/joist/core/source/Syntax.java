package dev.joist.core.source;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How records are written.
 *
 * @param recordsPath the keys down to what holds the records; empty if that is at the top
 * @param recordsLabel that path as messages show it
 * @param recordsKey if the records are the values of an object, the field that takes each one's key
 * @param relaxed whether more than strict JSON is taken
 * @param pathFields whether directories called NAME=VALUE add fields to them
 */
public record Syntax(
    List<String> recordsPath,
    String recordsLabel,
    @Nullable String recordsKey,
    boolean relaxed,
    boolean pathFields)
    implements Serializable {
  public static final Syntax STRICT = new Syntax(List.of(), "", null, false, false);

  /** Returns whether a top-level object holds records, and is not itself one. */
  public boolean isWrapped() {
    return !recordsPath.isEmpty() || isKeyed();
  }

  public boolean isKeyed() {
    return recordsKey != null;
  }
}
