package dev.joist.spark.internal;

import java.io.Serializable;
import java.net.URI;

/**
 * A file, or part of one, that one task reads.
 *
 * @param sequence its place among all the splits of the input
 * @param file its file's place among the sources
 */
record Split(
    int sequence,
    int file,
    String name,
    URI address,
    long start,
    long end,
    long fileSize,
    String version)
    implements Serializable {
  boolean isWholeFile() {
    return start == 0 && endsFile();
  }

  boolean endsFile() {
    return end == fileSize;
  }
}
