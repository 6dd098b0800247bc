package dev.joist.converter.compare;

import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;

/**
 * What a comparison may use.
 *
 * @param memory about how many bytes of entries each set of fields, and each thread that compares
 *     them, may hold. More spill to disk. The limit changes no result
 * @param room makes the files that entries spill to
 */
public record Workspace(int threads, int memory, Spool.Room room) {
  /** The usual {@link #memory}: 16 MiB. */
  public static final int USUAL_MEMORY = 16 << 20;

  /** Returns the usual workspace, which spills to the system's temporary directory. */
  public static Workspace of(int threads) {
    return new Workspace(threads, USUAL_MEMORY, ScratchFile::temporary);
  }
}
