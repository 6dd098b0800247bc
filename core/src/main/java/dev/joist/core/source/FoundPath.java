package dev.joist.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.PathInfo;
import java.util.Arrays;
import java.util.Comparator;

/** A file or directory that a search found, with its path relative to where the search began. */
record FoundPath(String relative, PathInfo entry) {
  /**
   * Sorts by the UTF-8 bytes of the relative path, which is the order that file systems and object
   * stores use.
   */
  static final Comparator<FoundPath> BY_NAME =
      Comparator.comparing(found -> found.relative().getBytes(UTF_8), Arrays::compareUnsigned);

  String below(String path) {
    return relative.isEmpty() ? path : relative + "/" + path;
  }

  boolean isAmong(Exclusions exclusions) {
    return relative.isEmpty()
        ? exclusions.coversNamed(entry)
        : exclusions.covers(relative, entry.path().toString());
  }
}
