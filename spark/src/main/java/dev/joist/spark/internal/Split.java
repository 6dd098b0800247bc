package dev.joist.spark.internal;

import dev.joist.core.archive.Archive;
import dev.joist.core.archive.Member;
import java.io.Serializable;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A file, part of one, or a member of an archive, that one task reads.
 *
 * @param sequence its place among all the splits of the input
 * @param file its source's place among the sources
 * @param below its source's path from the input that named it
 * @param textStart how many bytes of its source's text are passed over, if its stored bytes cannot
 *     be
 * @param firstLine the line on which its source starts
 */
record Split(
    int sequence,
    int file,
    String name,
    String below,
    Stored stored,
    long start,
    long end,
    long textStart,
    long firstLine,
    @Nullable Packed packed)
    implements Serializable {
  /** The file that holds it. */
  record Stored(String name, URI address, long size, String version) implements Serializable {}

  /** Which member of that file it is. */
  record Packed(Archive.Format format, Member member) implements Serializable {}

  boolean isWholeFile() {
    return start == 0 && endsFile();
  }

  boolean endsFile() {
    return end == stored.size;
  }
}
