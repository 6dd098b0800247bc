package dev.joist.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.PathInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A file or directory that a search found, with its path relative to where the search began. */
record FoundPath(String relative, PathInfo entry) {
  /**
   * Sorts by the UTF-8 bytes of the relative path, which is the order that file systems and object
   * stores use.
   */
  static List<FoundPath> sorted(List<FoundPath> paths) {
    return paths.stream()
        .map(found -> Map.entry(found.relative.getBytes(UTF_8), found))
        .sorted(Map.Entry.comparingByKey(Arrays::compareUnsigned))
        .map(Map.Entry::getValue)
        .toList();
  }

  String below(String path) {
    return relative.isEmpty() ? path : relative + "/" + path;
  }

  boolean isAmong(Exclusions exclusions) {
    return relative.isEmpty()
        ? exclusions.coversNamed(entry)
        : exclusions.covers(relative, entry.path()::location);
  }
}
