package dev.joist.core.source;

import java.io.Serializable;
import java.util.List;

/**
 * How records are written.
 *
 * @param recordsPath the keys down to the list of records; empty if the records are at the top
 * @param recordsLabel that path as messages show it
 * @param relaxed whether more than strict JSON is taken
 */
public record Syntax(List<String> recordsPath, String recordsLabel, boolean relaxed)
    implements Serializable {
  public static final Syntax STRICT = new Syntax(List.of(), "", false);
}
