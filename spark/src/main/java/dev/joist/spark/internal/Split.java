package dev.joist.spark.internal;

import dev.joist.core.archive.Archive;
import dev.joist.core.archive.Member;
import java.io.Serializable;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A piece of input that one Spark task reads: a whole file, a byte range of a file, or a member of
 * an archive. A split's <em>source</em> is the file or archive member that the split belongs to.
 *
 * @param sequence the split's index among all splits of the input
 * @param file the source's index among all sources
 * @param below the source's path relative to the directory that was named as input
 * @param textStart how many bytes to skip at the start of the source's decompressed text. This lets
 *     reading start partway through a source that cannot be opened at an offset, such as a gzip
 *     file.
 * @param firstLine the line number at which reading of the source starts. It is the same for all
 *     splits of one source.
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
  /** The file in storage that holds a split. For a member of an archive, it is the archive. */
  record Stored(String name, URI address, long size, String version) implements Serializable {}

  /** The member of an archive that a split reads, and the archive's format. */
  record Packed(Archive.Format format, Member member) implements Serializable {}

  boolean isWholeFile() {
    return start == 0 && endsFile();
  }

  boolean endsFile() {
    return end == stored.size;
  }
}
