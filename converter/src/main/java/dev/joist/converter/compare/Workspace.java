package dev.joist.converter.compare;

import dev.joist.converter.internal.spill.Buckets;
import dev.joist.converter.internal.spill.OwnBuckets;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import java.util.function.IntFunction;

/**
 * What a comparison may use.
 *
 * @param memory about how many bytes of entries each set of fields, and each thread that compares
 *     them, may hold. More spill to disk. The limit changes no result
 * @param room makes the files that entries spill to
 * @param buckets makes buckets that hold some number of bytes in memory
 */
public record Workspace(int threads, int memory, Spool.Room room, IntFunction<Buckets> buckets) {
  /** The usual {@link #memory}: 16 MiB. */
  public static final int USUAL_MEMORY = 16 << 20;

  /** Creates a workspace in which all buckets have memory and files of their own. */
  public Workspace(int threads, int memory, Spool.Room room) {
    this(threads, memory, room, held -> new OwnBuckets(room, held));
  }

  /** Returns the usual workspace, which spills to the system's temporary directory. */
  public static Workspace of(int threads) {
    return new Workspace(threads, USUAL_MEMORY, ScratchFile::temporary);
  }
}
