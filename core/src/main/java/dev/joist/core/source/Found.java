package dev.joist.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.PathInfo;
import java.util.Arrays;
import java.util.Comparator;

/** A file or directory, and its path from where the search began. */
record Found(String relative, PathInfo entry) {
  /** The order of the bytes of UTF-8, as file systems and object stores have it. */
  static final Comparator<Found> BY_NAME =
      Comparator.comparing(found -> found.relative().getBytes(UTF_8), Arrays::compareUnsigned);

  String below(String path) {
    return relative.isEmpty() ? path : relative + "/" + path;
  }
}
